import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import * as jobs from "../engine/jobs";
import { useAnswer } from "../engine/useAnswer";
import { Figure, Ground } from "../picture/Figure";
import { Marks } from "../picture/Marks";
import { SolutionLayer } from "../picture/SolutionLayer";
import { type Classic, CLASSICS } from "../problem/classics";
import { problemAt } from "../problem/link";
import { boardOf } from "../problem/problem";

/** Each picture is a real sample. They are drawn in turn, and only once the gallery comes into sight. */
export function Gallery() {
  const [turn, setTurn] = useState(-1);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setTurn((turn) =>
        entries.some(({ isIntersecting }) => isIntersecting) ? Math.max(turn, 0) : turn,
      ),
    );
    if (section.current) observer.observe(section.current);
    return () => observer.disconnect();
  }, []);
  return useMemo(
    () => (
      <section class="gallery" id="classics" tabindex={-1} aria-label="Classics" ref={section}>
        <h2>Classics</h2>
        <ul>
          {CLASSICS.map((classic, index) => (
            <Card
              key={classic.link}
              {...classic}
              isDue={index <= turn}
              onDone={() => setTurn(index + 1)}
            />
          ))}
        </ul>
      </section>
    ),
    [turn],
  );
}

function Card({ title, link, isDue, onDone }: Classic & { isDue: boolean; onDone: () => void }) {
  const problem = useMemo(() => problemAt(link), [link]);
  const board = useMemo(() => boardOf(problem), [problem]);
  const {
    state,
    values: [solution],
  } = useAnswer(isDue ? jobs.sample(problem) : undefined);
  useEffect(() => {
    if (state !== "running") onDone();
  }, [state]);
  return (
    <li>
      <a class="card" href={link} onClick={() => scrollTo(0, 0)}>
        <Figure shape={board} aria-hidden>
          <Ground canvas={board} board={board} />
          {solution && <SolutionLayer kind={problem.kind} grid={board} solution={solution} />}
          <Marks grid={board} problem={problem} />
        </Figure>
        {title}
      </a>
    </li>
  );
}
