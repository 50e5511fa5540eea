/** The entry of the script that runs in each frame's own world, ahead of the page. */
import './idle/timer-hook.ts';
import './permissions/hook.ts';
