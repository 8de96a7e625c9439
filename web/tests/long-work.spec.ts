import { expect } from "@playwright/test";
import { test } from "./playground";

/** It fits the memory budget, and takes far longer than any test waits. */
const SLOW = "#tile?board=100x20&pieces=monomino,domino";

test("long work shows progress, and can be stopped and started again", async ({
  playground,
  page,
}) => {
  await playground.open(SLOW);
  await expect(page.getByRole("progressbar", { name: "Counting" })).toHaveAttribute("max", /\d/);
  await playground.button("Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
  await playground.button("Start again").click();
  await expect(page.getByRole("progressbar", { name: "Counting" })).toHaveAttribute("max", /\d/);
});

test("an edit takes the old count away at once, and ends the old work", async ({
  playground,
  page,
}) => {
  await playground.open("#tile?board=100x1&pieces=monomino,domino&view=board");
  await expect(playground.count).toHaveText("573147844013817084101");
  // Every state that the page passes through is seen here, however short.
  const states = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      const [command, count] = ["pre", "output"].map(
        (tag) => document.querySelector(tag)?.textContent,
      );
      if (count) seen.add(`${command ?? ""}: ${count}`);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  await playground.type("Columns", 20);
  await expect(page.getByRole("progressbar", { name: "Counting" })).toHaveAttribute("max", /\d/);
  const [busy] = page.workers();
  await playground.type("Rows", 1);
  await expect(playground.count).toHaveText("10946");
  expect(await states.evaluate((seen) => [...seen])).toEqual([
    "gridcount tile 1x20 --tiles monomino,domino: 10946",
  ]);
  await expect.poll(() => page.workers().some((worker) => worker === busy)).toBe(false);
});

test("work past the memory budget gets a message and the command", async ({ playground, page }) => {
  // Its 2^32 states and more would wrap round to few in a 32-bit size.
  for (const side of [28, 32, 33]) {
    await playground.open(`#tile?board=${side}x${side}&pieces=monomino,domino`);
    await expect(page.getByText("This is too large for the browser.")).toBeVisible();
    await expect(page.getByRole("alert")).toContainText(/memory|states/);
    expect(await playground.code("Run this instead")).toBe(
      `gridcount tile ${side}x${side} --tiles monomino,domino\n`,
    );
  }
  await playground.type("Rows", 1);
  await expect(playground.count).toHaveText("5702887");
});
