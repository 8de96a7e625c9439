import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job } from "./jobs";
import { type Answer, RUNNING, start } from "./workers";

/**
 * A browser takes a second or two to end a busy worker. So after ending one, no job starts until
 * the edits have paused this long, or a drag over a hard board would start dozens.
 */
const PAUSE_MILLISECONDS = 150;

export interface Asked<T> extends Answer<T> {
  readonly stop: () => void;
  readonly restart: () => void;
}

/**
 * The answer to a job, as far as it has come. A new job ends the last one, whose answer is gone
 * from that very render. Without a job it stays `running`.
 */
export function useAnswer<T>(job: Job<T> | undefined): Asked<T> {
  const [known, setKnown] = useState<{ job: Job<T>; answer: Answer<T> }>();
  const [attempt, setAttempt] = useState(0);
  const end = useRef<() => void>(undefined);
  const quietUntil = useRef(0);

  useLayoutEffect(() => {
    if (job === undefined) return;
    const wait = quietUntil.current - performance.now();
    let cancel = () => wait > 0;
    const begin = () => (cancel = start(job, (answer) => setKnown({ job, answer })));
    const timer = setTimeout(begin, wait);
    end.current = () => {
      clearTimeout(timer);
      if (cancel()) quietUntil.current = performance.now() + PAUSE_MILLISECONDS;
    };
    return () => {
      end.current?.();
      setKnown(undefined);
    };
  }, [job, attempt]);

  const answer = known && known.job === job ? known.answer : RUNNING;
  return {
    ...answer,
    stop() {
      end.current?.();
      if (job !== undefined) setKnown({ job, answer: { ...answer, state: "stopped" } });
    },
    restart: () => setAttempt(attempt + 1),
  };
}
