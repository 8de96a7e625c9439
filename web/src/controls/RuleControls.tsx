import { useLayoutEffect, useState } from "preact/hooks";
import { changed } from "../problem/edits";
import { PATTERN } from "../problem/link";
import { LIMITS, type Problem, RULES, SWITCHES, switchesOf } from "../problem/problem";
import type { Editing } from "./editing";
import { Checkbox, Field, MenuField, Section, StepperField } from "./inputs";

const PARTS = { none: "One region", some: "Cuts into parts", any: "Cuts into any number" };

/** What a problem on a board takes besides its board and its pieces. */
export function RuleControls({ problem, edit }: Editing) {
  const { kind, parts, values, rule, forbid } = problem;
  const set = (change: Partial<Problem>) => edit(changed(problem, change));
  return (
    <Section title="Rules">
      {kind === "regions" && (
        <MenuField
          label="Count"
          value={typeof parts === "number" ? "some" : parts}
          choices={PARTS}
          onChange={(choice) => set({ parts: choice === "some" ? 2 : choice })}
        />
      )}
      {kind === "regions" && typeof parts === "number" && (
        <StepperField
          label="Parts"
          value={parts}
          limits={LIMITS.parts}
          onChange={(parts) => set({ parts })}
        />
      )}
      {kind === "fill" && (
        <>
          <StepperField
            label="Values"
            value={values}
            limits={LIMITS.values}
            onChange={(values) => set({ values })}
          />
          <MenuField label="Rule" value={rule} choices={RULES} onChange={(rule) => set({ rule })} />
          <PatternField pattern={forbid} onChange={(forbid) => set({ forbid })} />
        </>
      )}
      {switchesOf(problem).map((name) => (
        <Checkbox
          key={name}
          {...SWITCHES[name]}
          value={problem.with.includes(name)}
          onChange={(isOn) =>
            set({
              with: isOn ? [...problem.with, name] : problem.with.filter((one) => one !== name),
            })
          }
        />
      ))}
    </Section>
  );
}

/** Text that is no pattern stays for mending, with the word that it is not in force. */
function PatternField({
  pattern,
  onChange,
}: {
  pattern: string;
  onChange: (pattern: string) => void;
}) {
  const [text, setText] = useState(pattern);
  useLayoutEffect(() => setText(pattern), [pattern]);
  const isSound = (text: string) => text === "" || PATTERN.test(text);
  function type(text: string) {
    setText(text);
    if (isSound(text)) onChange(text);
  }
  return (
    <>
      <Field label="Forbid">
        <input
          type="text"
          placeholder="101 or 1./.1"
          value={text}
          aria-invalid={!isSound(text)}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </Field>
      <p class="hint">
        {!isSound(text) && (
          <strong>That is no pattern, so {pattern || "nothing"} is forbidden. </strong>
        )}
        A pattern is up to 8×8 digits, with / between its rows and a dot for any value.
      </p>
    </>
  );
}
