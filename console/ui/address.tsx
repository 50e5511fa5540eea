/** An address whose host stands out, and is never cut short. */
export function Address({ url }: { url: string }) {
  const [, scheme = '', host = url, rest = ''] = /^(\w+:\/\/)(?:[^/?#]*@)?([^/?#]*)(.*)$/s.exec(url) ?? [];
  return (
    <span className="address" title={url}>
      <span>
        {scheme}
        <b>{host}</b>
      </span>
      <span>{rest}</span>
    </span>
  );
}
