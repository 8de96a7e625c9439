import type { Editing } from "../controls/editing";
import { keys } from "../grid/lists";
import { withKind } from "../problem/edits";
import { BOARD_KINDS, EXERCISES, type Kind } from "../problem/problem";

export function Header({ problem, edit }: Editing) {
  const tabs = (label: string, names: Partial<Record<Kind, string>>) => (
    <div class="tabs" role="group" aria-label={label}>
      <span aria-hidden>{label}</span>
      {keys(names).map((kind) => (
        <button
          key={kind}
          aria-current={kind === problem.kind}
          onClick={() => kind !== problem.kind && edit(withKind(problem, kind))}
        >
          {names[kind]}
        </button>
      ))}
    </div>
  );
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        gridcount
      </h1>
      <p>Draw a board, and see how many ways there are.</p>
      <button class="quiet" onClick={() => document.getElementById("classics")?.focus()}>
        Classics ↓
      </button>
      <nav aria-label="Problems">
        {tabs("Count", BOARD_KINDS)}
        {tabs("Learn", EXERCISES)}
      </nav>
    </header>
  );
}
