import { expect, type Page } from "@playwright/test";
import { shell, test } from "./playground";

/** Expects the steps that the judge's own methods take on this input. */
async function expectWork(page: Page, exercise: string, input: string) {
  for (const [name, method] of Object.entries({ Naive: "naive", Memoised: "memo" })) {
    const json = shell(
      `printf '${input}' | gridcount judge solve ${exercise} --method ${method} --json`,
    );
    const { steps } = JSON.parse(json) as { steps: number };
    await expect(page.getByRole("region", { name }).locator(".steps")).toHaveText(`${steps} steps`);
  }
}

test("the maze: arrows turn, and a walk is followed", async ({ playground, page }) => {
  await playground.open("#maze?arrows=RRDD/RRDR/DULU");
  await expect(playground.count).toHaveText("4");
  await expect(
    page.getByText("takes 3 steps, and then goes round a loop of 4 cells"),
  ).toBeVisible();
  await expectWork(page, "boj-17090", "RRDD\nRRDR\nDULU");

  await playground.click("2,1");
  await playground.click("2,1");
  await expect(playground.count).toHaveText("12");
  await expect(playground.board.locator(".escapes")).toHaveAttribute("d", /^(M[^M]+){12}$/);
  await playground.choose("Follow a walk");
  await playground.click("0,3");
  await expect(page.getByText("This walk escapes after 2 steps.")).toBeVisible();
});

test("the pizza: apples are placed, and the cuts are stepped through", async ({
  playground,
  page,
}) => {
  await playground.open("#pizza?apples=.../AAA/...&k=2");
  await playground.click("0,0");
  await playground.button("Pieces, k: one up").click();
  await expect(playground.count).toHaveText("3");
  await expectWork(page, "leetcode-1444", "A..\nAAA\n...\n3");

  await playground.choose("One by one");
  const areas = () =>
    playground.board
      .locator(".solution path[fill]")
      .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")?.match(/M/g)?.length));
  for (const pieces of [
    [3, 2, 4],
    [3, 4, 2],
    [3, 3, 3],
  ]) {
    await expect.poll(areas).toEqual(pieces);
    await playground.button("Solution: one up").click({ force: true });
  }
});

test("the 2×n board: n slides", async ({ playground, page }) => {
  await playground.open("#strip");
  await page.getByRole("slider").fill("20");
  await expect(playground.count).toHaveText("3418626");
  await expectWork(page, "leetcode-790", "20");
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("region", { name: "Naive" })).toContainText(/2\.5\d × 1030/);
});
