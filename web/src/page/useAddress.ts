import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editing } from "../controls/editing";
import { CLASSICS } from "../problem/classics";
import { DamagedLink, linkTo, problemAt } from "../problem/link";
import type { Problem } from "../problem/problem";

export interface Address extends Editing {
  /** Why the link could not be read. The opening example then stands in. */
  readonly damage: string | undefined;
  /** Each is missing where there is no step to take. */
  readonly undo: (() => void) | undefined;
  readonly redo: (() => void) | undefined;
}

function read(): { problem: Problem; damage?: string } {
  try {
    return { problem: problemAt(location.hash || CLASSICS[0].link) };
  } catch (error) {
    if (!(error instanceof DamagedLink)) throw error;
    return { problem: problemAt(CLASSICS[0].link), damage: error.message };
  }
}

/** Keeps the problem in the address. Undo is the browser's Back, as far as this page's own steps go. */
export function useAddress(): Address {
  const [{ problem, damage }, show] = useState(read);
  // Each entry of the history has its number as its state.
  const steps = useRef({ now: -1, last: 0 }).current;

  useLayoutEffect(() => {
    function arrive() {
      // An entry without a number is new: the first, or a link that was followed or typed.
      if (typeof history.state !== "number") history.replaceState((steps.last = steps.now + 1), "");
      steps.now = history.state as number;
      steps.last = Math.max(steps.last, steps.now);
      show(read());
    }
    arrive();
    addEventListener("popstate", arrive);
    return () => removeEventListener("popstate", arrive);
  }, [steps]);

  function go(by: number) {
    // The browser moves later, and a second press must not leave the page.
    if (steps.now + by < 0 || steps.now + by > steps.last) return;
    steps.now += by;
    history.go(by);
  }

  return {
    problem,
    damage,
    preview: (next) => show({ problem: next }),
    edit(next) {
      show({ problem: next });
      if (linkTo(next) !== location.hash)
        history.pushState((steps.last = ++steps.now), "", linkTo(next));
    },
    look(change) {
      const next = { ...problem, ...change };
      show({ problem: next });
      history.replaceState(steps.now, "", linkTo(next));
    },
    undo: steps.now > 0 ? () => go(-1) : undefined,
    redo: steps.now < steps.last ? () => go(1) : undefined,
  };
}
