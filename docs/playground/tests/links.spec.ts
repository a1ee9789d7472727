import { expect, test } from "@playwright/test";
import { copyAll, link, open, pane, press, replaceSource, source } from "./page";

/** People keep links. This one must open for good, so never regenerate it. */
const VERSION_1 =
  "/#v=1&file=Main.kts&panes=raw,output&at=8-16&step=1&input=eJwzMgAAAJYAYw&code=eJwrKMrMK8nJ0yhKTUzJydPQVNBWUDq8UkmTCwB34ghF";

test("a link of version 1 opens", async ({ page }) => {
  await open(page, VERSION_1);
  expect(await page.getByLabel("Kind of file").inputValue()).toBe("Main.kts");
  await expect(pane(page, "raw")).toContainText("readln#()");
  await expect(page.locator("#step-count")).toContainText("1 of");
  await press(page, "Step through");
  await expect(page.locator("#editor .lit")).toHaveText("readln()");
  await expect(page.locator(".stdout")).toHaveText("20é");
});

test("a shared link reproduces the view", async ({ page, context }) => {
  const code = 'fun main() {\n    val s = "😀 & #"\n    println(s + 1)\n}';
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  await replaceSource(page, code);
  await page.getByLabel("First pane").selectOption("cst");
  await page.getByLabel("Second pane").selectOption("");
  await press(page, "Step through");
  await expect(page.locator("#step-count")).toContainText("1 of");
  await press(page, "Step forward");
  await press(page, "Share");
  await expect(page.getByRole("alert")).toContainText("Link copied");
  await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByLabel("First pane")).toHaveValue("cst");
  await expect(page.getByLabel("Second pane")).toHaveValue("");
  await expect(page.locator("#step-count")).toContainText("2 of");
  expect(await copyAll(page, "#editor")).toBe(code);
});

for (const [title, address, message] of [
  ["is cut short", VERSION_1.slice(0, -3), "damaged"],
  ["has a wrong letter", VERSION_1.replace(/.(.{12})$/, "-$1"), "damaged"],
  ["is not a playground link", "/#%%%", "damaged"],
  ["is of a later version", VERSION_1.replace("v=1", "v=2"), "newer release"],
  ["expands to 100 MB", link(" ".repeat(100e6)), "more than 256 KiB"],
] as const) {
  test(`a link that ${title} gets a message`, async ({ page }) => {
    await open(page, address);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(source(page)).toContainText("celsius");
  });
}

test("a damaged link leaves the open source alone", async ({ page }) => {
  await open(page, link("val mine = 1"));
  await page.goto("/#v=1&code=AAAA");
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(source(page)).toHaveText("val mine = 1");
});
