import { expect } from "@playwright/test";
import { keys } from "../src/grid/lists";
import { BOARD_KINDS, EXERCISES } from "../src/problem/problem";
import { test } from "./playground";

const KINDS = keys({ ...BOARD_KINDS, ...EXERCISES });

for (const width of [375, 1280]) {
  test(`no count moves the board or widens the page at ${width} px`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    const tops = new Set<number | undefined>();
    for (const [link, count] of Object.entries({
      "#fill?board=2x2&values=1&rule=colouring": 0n,
      "#fill?board=1x19&values=8&rule=none": 8n ** 19n,
      "#fill?board=1x59&values=8&rule=none": 8n ** 59n,
      "#fill?board=40x60&values=8&rule=none&view=board": 8n ** 2400n,
    })) {
      await playground.open(link);
      await expect(playground.count).toHaveText(String(count));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const spills = await page
        .locator(".count")
        .evaluate((box) => box.scrollHeight > box.clientHeight);
      expect(spills, link).toBe(false);
      tops.add((await page.locator(".frame").boundingBox())?.y);
    }
    expect(tops.size).toBe(1);
  });
}

test("every kind fits a phone, and every control has a name", async ({ playground, page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  for (const kind of KINDS) {
    await playground.open(kind in BOARD_KINDS ? `#${kind}?board=3x4` : `#${kind}`);
    await expect(playground.count).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), kind).toBe(375);
    const tree = await page.locator("body").ariaSnapshot();
    expect(tree).toMatch(/- spinbutton "/);
    expect(tree, kind).not.toMatch(
      /- (button|checkbox|combobox|link|radio|slider|spinbutton|textbox)\b(?! ")/,
    );
  }
});

test("a phone keeps the count in sight of the controls", async ({ playground, page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await playground.open("#tile?board=2x2");
  await page.getByLabel("cells may stay empty").check();
  await expect(playground.count).toHaveText("7");
  await expect(playground.count).toBeInViewport();
  await expect(playground.board).not.toBeInViewport();
});

test("the page follows a dark theme, and shows the focus", async ({ playground, page }) => {
  await playground.open("#tile?board=2x2");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(246, 245, 241)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 23, 27)");
  await page.keyboard.press("Tab");
  await expect(page.locator(":focus")).toHaveCSS("outline-style", "solid");
});
