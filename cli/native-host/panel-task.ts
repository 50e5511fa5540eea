import type { TaskOrder, TaskView } from '../../core/extension-protocol.ts';

/** Runs a task that the human has started in the side panel. `config` is a file, read anew for each task. */
export async function runPanelTask(
  { task, model, apiKey }: TaskOrder,
  { config, signal, onText }: { config?: string; signal: AbortSignal; onText(text: string): void },
): Promise<TaskView> {
  // The host lives as long as the browser does, and most of the time only relays.
  const [{ runLoop }, { openAttendedEngine }, { settingsFrom }] = await Promise.all([
    import('../../agent/loop/run-loop.ts'),
    import('../attended-engine.ts'),
    import('../flags.ts'),
  ]);
  const { settings, privatePaths } = settingsFrom({ config, extension: true }, process.cwd());
  const engine = await openAttendedEngine({ settings, privatePaths, task, model, quiet: true });
  try {
    const { status, summary, usage } = await runLoop({
      engine,
      task,
      model,
      apiKey,
      signal,
      onProgress(progress) {
        if (progress.type === 'said' || progress.type === 'retry') onText(progress.text);
      },
    });
    return { status, text: `${summary}\n${(usage.input + usage.output).toLocaleString('en')} model tokens in all` };
  } finally {
    await engine.close();
  }
}
