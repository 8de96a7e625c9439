import { useEffect, useState } from "preact/hooks";

const SAID_MILLISECONDS = 1500;

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [said, say] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => say(undefined), SAID_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [said]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      say("Copied");
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP.
      say("Select it to copy");
    }
  }

  return (
    <button class="copy" aria-label={said ?? label} aria-live="polite" onClick={() => void copy()}>
      {said ?? "Copy"}
    </button>
  );
}

export function Code({ name, text }: { name: string; text: string }) {
  return (
    <figure class="code">
      <figcaption>{name}</figcaption>
      <CopyButton text={`${text}\n`} label={`Copy: ${name}`} />
      <pre tabindex={0}>
        {text
          .split(/(\s+)/)
          .map((word, index) => (index % 2 === 0 ? <span key={index}>{word}</span> : word))}
      </pre>
    </figure>
  );
}
