/** Times the page for `benchmarks/suites/playground.py`, which gives the work in PLAYGROUND_WORK and reads the lines of JSON. */

import { expect, type Page } from "@playwright/test";
import { test } from "../tests/playground";

interface Timing {
  count: string;
  seconds: number;
}

/** From the next event of a type until the page shows a count, and an element that `until` selects. */
function timed(page: Page, type: string, until: string) {
  return page.evaluateHandle(
    ([type = "", until = ""]) => ({
      timing: new Promise<Timing>((resolve) => {
        let began = NaN;
        addEventListener(type, ({ timeStamp }) => (began = timeStamp), {
          once: true,
          capture: true,
        });
        const observer = new MutationObserver(() => {
          const count = document.querySelector("output")?.textContent;
          if (!count || !document.querySelector(until) || Number.isNaN(began)) return;
          observer.disconnect();
          resolve({ count, seconds: (performance.now() - began) / 1000 });
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }),
    [type, until],
  );
}

const { counts, edits, repeats } = JSON.parse(process.env.PLAYGROUND_WORK ?? "{}") as {
  counts?: string[];
  edits?: string[];
  repeats: number;
};

for (const link of counts ?? []) {
  test(link, async ({ playground, page }) => {
    const timings = [];
    for (let round = 0; round < repeats; round++) {
      await playground.open("#tile?board=2x2&view=board");
      await expect(playground.count).toHaveText("2");
      const watch = await timed(page, "popstate", "output");
      await page.evaluate((link) => (location.hash = `${link}&view=board`), link);
      timings.push(await watch.evaluate(({ timing }) => timing));
    }
    console.log(JSON.stringify({ link, timings }));
  });
}

for (const link of edits ?? []) {
  test(`an edit of ${link}`, async ({ playground, page }) => {
    await playground.open(link);
    await expect(playground.board.locator(".solution")).toBeVisible();
    const timings = [];
    for (let round = 0; round < 4 * repeats; round++) {
      const watch = await timed(page, "pointerdown", ".frame .solution");
      await playground.click("1,2");
      timings.push(await watch.evaluate(({ timing }) => timing));
    }
    console.log(JSON.stringify({ link, timings }));
  });
}
