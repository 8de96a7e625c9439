import { expect } from "@playwright/test";
import { CLASSICS } from "../src/problem/classics";
import { DamagedLink, linkTo, problemAt } from "../src/problem/link";
import { test } from "./playground";
import { randomLinks } from "./random";

test("a link holds its problem, also once a mail program has escaped it", () => {
  for (const link of [...randomLinks(100), ...CLASSICS.map(({ link }) => link)]) {
    expect(linkTo(problemAt(link))).toBe(link);
    expect(linkTo(problemAt(link.replace(/[,;:]/g, encodeURIComponent)))).toBe(link);
  }
});

test("each limit of a link is taken, and one more is not", () => {
  const limits = {
    "#tile?board=1x": 100,
    "#tile?board=aztec:": 40,
    "#fill?values=": 8,
    "#pizza?k=": 20,
    "#strip?n=": 100,
  };
  for (const [start, most] of Object.entries(limits)) {
    expect(linkTo(problemAt(`${start}${most}`))).toBe(`${start}${most}`);
    for (const past of [0, most + 1])
      expect(() => problemAt(`${start}${past}`)).toThrow(DamagedLink);
  }
});

test("a damaged link gets a message, and its text stays text", async ({ playground, page }) => {
  const complaints = {
    "#tiles": "“tiles” is no problem",
    "#constructor": "“constructor” is no problem",
    "#tile?board=8x": "“8x” is no board",
    "#tile?board=4x4&board=5x5": "“board” comes twice",
    "#tile?holes=0,0;9,9": "“9,9” is off the board",
    "#tile?holes=0,0;7,": "“7,” is no cell",
    "#tile?pieces=bone": "“bone” is no piece of these cells",
    "#tile?lattice=triangle&pieces=%5E%5E": "“^^” is no piece of these cells",
    "#tile?with=forests": "“forests” does not apply",
    "#tile?board=%E0%A4%A": "is no board",
    "#paths?ends=0,0;1,1;2,2": "only two ends",
    "#maze?arrows=RR/R": "differ in length",
    "#fill?forbid=1;echo": "“1;echo” is no pattern",
    "#tile?pieces=$(echo)": "“$(echo)” is no piece",
    "#tile?<b>bold</b>=1": "“<b>bold</b>” is no setting",
  };
  for (const [link, complaint] of Object.entries(complaints)) {
    await playground.open(link);
    await expect(page.getByRole("alert"), link).toContainText(complaint);
    expect(await playground.code("The command")).toBe("gridcount tile 8x8 --tiles domino\n");
  }
  await expect(page.locator("b")).toHaveCount(0);
  await playground.type("Rows", 2);
  await expect(page.getByRole("alert")).toBeHidden();
});
