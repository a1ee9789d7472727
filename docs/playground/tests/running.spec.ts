import { expect, test } from "@playwright/test";
import { copyAll, link, open, pane, press, replaceSource, source } from "./page";

test("the stepper goes forward and back, and lights the value in the source and the tree", async ({ page }) => {
  await open(
    page,
    link('fun main() {\n    val n = 6\n    println("é")\n    println(n * 7)\n}\n', "panes=resolved,output"),
  );
  await press(page, "Step through");
  const text = page.locator("#step-text");
  await expect(text).toHaveText("n = 6");
  await expect(page.locator(".stdout")).toBeEmpty();
  while (!(await text.textContent())?.startsWith("n * 7")) await press(page, "Step forward");
  await expect(page.locator("#editor .stepped")).toHaveText("n * 7");
  await expect(page.locator("#editor .value")).toHaveText("42");
  await expect(pane(page, "resolved").locator(".stepped")).toContainText("R|kotlin/Int.times|");
  await expect(pane(page, "resolved").locator(".value")).toHaveText("42");
  await expect(page.locator(".stdout")).toHaveText("é");
  await press(page, "Step back");
  await expect(text).not.toContainText("42");
  await page.keyboard.press("ArrowRight");
  await expect(text).toContainText("n * 7 → 42");
});

test("a program reads its input, and an exception is reported", async ({ page }) => {
  await open(page, link("println(readln().toInt() * 2)", "file=Main.kts&panes=output"));
  await expect(pane(page, "output")).toContainText("Uncaught exception on line 1");
  await page.getByText("Standard input").click();
  await page.getByLabel("Standard input").fill("21");
  await expect(page.locator(".stdout")).toHaveText("42");
});

test("an endless loop leaves the page alive", async ({ page }) => {
  const endless = "fun main() { while (true) { } }";
  await open(page, link("fun main() = println(1)", "panes=resolved,output"));
  await replaceSource(page, endless);
  await expect(pane(page, "resolved")).toContainText("while(Boolean(true))");
  await expect(pane(page, "output")).toContainText("Stopped");
  await expect(source(page)).toHaveText(endless);
  await page.keyboard.type(" ");
  await replaceSource(page, "fun main() = println(2)");
  await expect(page.locator(".stdout")).toHaveText("2");
});

test("a crash of the worker leaves the source intact and the page working", async ({ page }) => {
  const deep = `val a = ${"(".repeat(9000)}1${")".repeat(9000)}`;
  await open(page, link(deep, "panes=raw"));
  await expect(pane(page, "raw")).toContainText("nests too deeply for the browser");
  expect(await copyAll(page, "#editor")).toBe(deep);
  await replaceSource(page, "val a = 1");
  await expect(pane(page, "raw")).toContainText("IntegerLiteral(1)");
});

test("markup in a program or a link stays text", async ({ page }) => {
  const markup = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  const code = `fun main() {\n    val text = "${markup}"\n    println(text)\n    println(-7.mod("${markup}".length))\n}\n`;
  page.on("dialog", (dialog) => {
    throw new Error(`a script ran: ${dialog.message()}`);
  });
  await open(
    page,
    link(code, `panes=${encodeURIComponent(markup)},output,resolved&step=1&file=${encodeURIComponent(markup)}`),
  );
  await expect(page.locator("#step-text")).toContainText(markup);
  await press(page, "Step through");
  await pane(page, "resolved").getByText("String", { exact: true }).first().click();
  await expect(page.locator("#why")).toContainText("<script>");
  for (const name of ["output", "tokens", "cst", "raw", "outline", "parens", "desugared", "picture", "explanation"]) {
    await page.getByLabel("First pane").selectOption(name);
    await expect(pane(page, name)).toContainText("<script>");
    await expect(page.locator("main script, main img[src]")).toHaveCount(0);
  }
});
