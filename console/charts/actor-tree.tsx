import type { ActorMessage } from '../../engine/inspector/inspection-log.ts';
import { actorLabel, stateLabels } from './history.ts';

interface ActorTreeProps {
  actors: ActorMessage[];
  parentId?: string;
  selectedId?: string;
  onSelect(sessionId: string): void;
}

/** Every batch is an actor, so of those that have ended only the latest few stay listed. */
const ENDED_SHOWN = 3;

/** Lets a long path wrap at its dots. */
const breakable = (paths: string) => paths.replaceAll('.', '.\u200B');

export function ActorTree({ parentId, ...props }: ActorTreeProps) {
  const { actors, selectedId, onSelect } = props;
  const children = actors.filter((actor) => actor.parentId === parentId);
  const ended = children.filter(({ snapshot }) => snapshot.status !== 'active');
  const dropped = new Set(ended.slice(0, -ENDED_SHOWN).filter(({ sessionId }) => sessionId !== selectedId));
  if (children.length === 0) return null;
  return (
    <ul className="actor-tree">
      {children
        .filter((actor) => !dropped.has(actor))
        .map((actor) => (
          <li key={actor.sessionId}>
            <button
              type="button"
              className="row"
              aria-current={actor.sessionId === selectedId}
              data-status={actor.snapshot.status}
              onClick={() => onSelect(actor.sessionId)}
            >
              <b>{actorLabel(actor)}</b> <span>{breakable(stateLabels(actor).join('\n'))}</span>
            </button>
            <ActorTree {...props} parentId={actor.sessionId} />
          </li>
        ))}
    </ul>
  );
}
