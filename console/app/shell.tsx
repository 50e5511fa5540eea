import type { ReactNode } from 'react';
import type { Link } from './use-socket.ts';

const LINK_WORDS: Record<Link, string> = {
  connecting: 'Connecting',
  open: 'Connected',
  lost: 'Reconnecting',
  closed: 'Ended',
};

interface ShellProps {
  name: string;
  link?: Link;
  tools?: ReactNode;
  children: ReactNode;
}

export function Shell({ name, link, tools, children }: ShellProps) {
  return (
    <>
      <header className="bar">
        <h1>
          Reins <span>{name}</span>
        </h1>
        <output className="link hint" data-link={link}>
          {link && LINK_WORDS[link]}
        </output>
        {tools}
      </header>
      {children}
    </>
  );
}
