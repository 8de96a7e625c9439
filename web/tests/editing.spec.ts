import { expect } from "@playwright/test";
import { shell, test } from "./playground";

test("a mouse paints, and Undo, Redo, Back and a reload follow", async ({ playground, page }) => {
  const { count } = playground;
  await playground.open("#tile?board=4x4");
  await expect(count).toHaveText("36");
  await expect(playground.button("Undo")).toBeDisabled();

  await page.mouse.move(...(await playground.pointOf("0,0")));
  await page.mouse.down();
  await page.mouse.move(...(await playground.pointOf("0,3")));
  await expect(count).toHaveText("11");
  await page.mouse.up();
  await playground.click("1,0");
  await expect(count).toHaveText("0");
  expect(playground.link).toBe("#tile?board=4x4&holes=0,0;0,1;0,2;0,3;1,0");

  await playground.button("Undo").click();
  await expect(count).toHaveText("11");
  await page.keyboard.press("Control+z");
  await expect(count).toHaveText("36");
  await playground.button("Redo").click();
  await expect(count).toHaveText("11");
  await page.reload();
  await expect(count).toHaveText("11");
  await page.goBack();
  await expect(count).toHaveText("36");
});

test("the keyboard paints", async ({ playground, page }) => {
  await playground.open("#tile?board=3x3");
  await playground.board.focus();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(playground.count).toHaveText("2");
  await expect(page.getByText("Row 1, column 1: a hole")).toBeAttached();
  await expect(playground.board.locator(".cursor")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 375, height: 700 } });

  test("a finger paints each lattice", async ({ playground, page }) => {
    for (const [link, cell] of [
      ["#trees?board=3x3", "1,1"],
      ["#trees?lattice=hex&board=hexagon:2", "1,2"],
      ["#trees?lattice=triangle&board=hexagon:2", "1,3"],
    ] as const) {
      await playground.open(link);
      await page.touchscreen.tap(...(await playground.pointOf(cell)));
      await expect.poll(() => playground.link).toBe(`${link}&holes=${cell}`);
      await expect(playground.count).toHaveText(await playground.commandSays());
    }
  });
});

test("the board's size, outline and lattice can be set", async ({ playground, page }) => {
  await playground.open("#tile");
  await playground.type("Rows", 2);
  await playground.button("Columns: one up").click();
  await expect(playground.count).toHaveText("55");
  await page.getByLabel("Outline").selectOption("Aztec diamond");
  await expect(playground.count).toHaveText("1024");
  await playground.choose("Triangles");
  await page.getByLabel("Outline").selectOption("Hexagon");
  await expect(playground.count).toHaveText("232848");
  await playground.button("Clear").click();
  await expect(page.getByText("Paint at least one cell.")).toBeVisible();
  await expect(playground.count).toBeHidden();
});

test("pieces are picked from pictures, given quantities and drawn", async ({
  playground,
  page,
}) => {
  await playground.open("#tile?board=3x4");
  await playground.button("monomino").click();
  await page.getByLabel("Quantity of monomino").selectOption("exactly");
  await playground.type("Copies of monomino", 2);
  await expect(playground.count).toHaveText(shell("gridcount tile 3x4 -t domino,monomino:2"));

  await playground.button("Remove monomino").click();
  await playground.button("Draw your own").click();
  for (const cell of ["2,2", "3,2", "3,3"] as const)
    await playground.click(cell, page.getByLabel("Your piece"));
  await playground.button("Add this piece").click();
  await expect(playground.count).toHaveText(shell("gridcount tile 3x4 -t domino,L3"));
});

test("a path's ends are clicked", async ({ playground }) => {
  await playground.open("#tile?board=3x3");
  await playground.button("Paths").click();
  await expect(playground.count).toHaveText("12");
  await playground.click("2,2");
  await expect(playground.count).toHaveText("78");
  await playground.click("0,0");
  await expect(playground.count).toHaveText("322");
  await playground.click("1,1");
  await playground.click("0,1");
  await expect(playground.count).toHaveText(shell("gridcount paths 3x3 --from 1,1 --to 0,1"));
});

test("rules are chosen and typed", async ({ playground, page }) => {
  await playground.open("#regions?board=3x3");
  await page.getByRole("combobox", { name: "Count" }).selectOption("Cuts into parts");
  await expect(playground.count).toHaveText("53");
  await playground.button("Parts: one up").click();
  await page.getByLabel("Equal").check();
  await expect(playground.count).toHaveText("10");

  await playground.button("Fillings").click();
  await page.getByRole("combobox", { name: "Rule" }).selectOption("No rule");
  await page.getByLabel("Forbid").fill("101");
  await expect(playground.count).toHaveText("343");
  await page.getByLabel("Forbid").fill("101; ls");
  await expect(page.getByText("That is no pattern, so 101 is forbidden.")).toBeVisible();
  await page.getByLabel("Forbid").fill("7");
  await expect(page.getByRole("alert")).toContainText("7");
  await expect(playground.count).toBeHidden();
});
