import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { copyAll, link, open, pane, press, replaceSource, settled, source } from "./page";

const FIRLENS = process.env.FIRLENS ?? "../../target/debug/firlens";
const COMMANDS = {
  tokens: ["dump", "--stage", "tokens"],
  cst: ["dump", "--stage", "cst"],
  raw: ["dump", "--stage", "raw"],
  resolved: ["dump"],
  outline: ["dump", "--format", "tree"],
  parens: ["parens"],
  desugared: ["desugar"],
};
const WIDE_CHARACTERS = 'fun main() {\n    val é = "😀→"\n    println(é.length + 40 * 2)\n}\n';

test("it opens on the founding example, with its FIR and its explanation", async ({ page, baseURL }) => {
  const hosts = new Set<string>();
  page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await open(page);
  await expect(page.locator("#editor .cm-lintRange-info").first()).toContainText(".let");
  await expect(pane(page, "resolved").getByText("R|kotlin/let|")).toBeInViewport();
  await expect(pane(page, "explanation").getByRole("heading", { name: "applies only to the last" })).toBeInViewport();
  await expect(pane(page, "explanation").locator("mark")).toHaveText("0 is cold");
  expect([...hosts]).toEqual([baseURL]);
});

test("typing updates the panes and the underlines", async ({ page }) => {
  await open(page);
  await replaceSource(page, "val a: Int = 1");
  await page.keyboard.type(" + missing");
  await expect(page.locator("#editor .cm-lintRange-error")).toHaveText("missing");
  await expect(pane(page, "explanation")).toContainText("UNRESOLVED_REFERENCE");
  await page.keyboard.press("ControlOrMeta+Backspace");
  await page.keyboard.type("2");
  await expect(pane(page, "resolved")).toContainText("Int(1).R|kotlin/Int.plus|(Int(2))");
  await expect(page.locator("#editor .cm-lintRange")).toHaveCount(0);
});

for (const [title, name, code] of [
  ["a program", "Main.kt", readFileSync("../../fixtures/desugar/control.kt", "utf8")],
  ["a script", "Main.kts", readFileSync("../../fixtures/desugar/script.kts", "utf8")],
  ["wide characters", "Main.kt", WIDE_CHARACTERS],
] as const) {
  test(`the panes equal the command line's text for ${title}`, async ({ page }, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(`${outputDir}/${name}`, code);
    const firlens = (command: string[]) => execFileSync(FIRLENS, [...command, `${outputDir}/${name}`]).toString();
    await open(page, link(code, `file=${name}&panes=output`));
    expect(await page.locator(".stdout").textContent()).toBe(firlens(["run"]));
    for (const [shown, command] of Object.entries(COMMANDS)) {
      await page.getByLabel("First pane").selectOption(shown);
      await settled(page);
      expect(await copyAll(page, `[data-pane="${shown}"]`), shown).toBe(firlens(command));
    }
  });
}

test("the cursor lights up its nodes in each tree", async ({ page }) => {
  const at = WIDE_CHARACTERS.indexOf("40");
  await open(page, link(WIDE_CHARACTERS, `panes=raw,resolved&at=${at - 2}-${at - 2}`));
  await source(page).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(pane(page, "raw").locator(".lit")).toHaveText("IntegerLiteral(40)");
  await expect(pane(page, "resolved").locator(".lit")).toHaveText("Int(40)");
  for (const name of ["tokens", "cst", "parens", "outline", "picture"]) {
    await page.getByLabel("First pane").selectOption(name);
    await expect(pane(page, name).locator(".lit").last()).toContainText("40");
  }
});

test("a click on a node selects its source and says why it is there", async ({ page }) => {
  await open(page, link(WIDE_CHARACTERS, "panes=resolved,picture"));
  await pane(page, "resolved").getByText("R|kotlin/Int.times|").click();
  await expect(page.locator("#editor .lit")).toHaveText("40 * 2");
  await expect(page.locator("#why")).toContainText("An operator is a call");
  await expect(page.locator("#why .chosen")).toContainText("times");
  await pane(page, "picture").locator("g", { hasText: "length" }).click();
  await expect(page.locator("#editor .lit")).toHaveText("é.length");
  await expect(page.locator("#why h2")).toContainText("kotlin/String.length");
});

test("nodes that share their source are told apart, by keyboard too", async ({ page }) => {
  await open(page, link("fun main() {\n    for (i in 1..3) println(i)\n}\n", "panes=raw"));
  await pane(page, "raw").getByText("hasNext#").click();
  await expect(page.locator("#why h2")).toContainText("hasNext");
  await expect(page.locator("#why")).toContainText("FIR has no for");
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("ArrowDown");
  await expect(page.locator("#why h2")).toContainText("main");
});

test("the gallery asks for a guess, explains, and applies the fix", async ({ page }) => {
  await open(page, link("val a = 1"));
  await press(page, "Gallery");
  await page.getByRole("button", { name: "else if postfix" }).click();
  await settled(page);
  await expect(pane(page, "explanation")).toBeHidden();
  await expect(page.locator("#editor .cm-lintRange")).toHaveCount(0);
  await page.getByLabel("Your guess").fill("0 is cold\n15 is mild\n30 is hot");
  await press(page, "Check my guess");
  await expect(page.locator("#guess")).toContainText("Kotlin sees it differently");
  await expect(page.locator("#guess mark")).toHaveText("0 is cold");
  await press(page, "Show me why");
  await settled(page);
  await press(page, "Apply the fix");
  await expect(source(page)).toContainText("(if (celsius < 5)");
  await expect(pane(page, "explanation")).toContainText("No surprise found");
});

test("on a phone a deep node is scrolled into view", async ({ page }) => {
  const code = `val a = ${"f(".repeat(20)}42${")".repeat(20)}`;
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, link(code, `panes=cst&at=${code.indexOf("42")}-${code.indexOf("42")}`));
  await expect(pane(page, "cst").locator(".lit").first()).toBeInViewport();
});

test("on a phone nothing is wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page);
  for (const name of ["resolved", "cst", "picture", "output"]) {
    await page.getByLabel("First pane").selectOption(name);
    await settled(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
  }
});
