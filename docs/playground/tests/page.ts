/** The page as a user works it. */

import { deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";

export const source = (page: Page) => page.locator("#editor .cm-content");
export const pane = (page: Page, name: string) => page.locator(`[data-pane="${name}"]`);
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const settled = (page: Page) => expect(page.locator("body")).toHaveAttribute("aria-busy", "false");

/** Made as docs/playground.md says, and not by the page's own code. */
export function link(code: string, fields = ""): string {
  return `/#v=1&${fields}&code=${deflateSync(code).toString("base64url")}`;
}

export async function open(page: Page, address = "/") {
  await page.goto("about:blank");
  await page.goto(address);
  await expect(source(page)).not.toBeEmpty();
  await settled(page);
}

export async function replaceSource(page: Page, code: string) {
  await source(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** All of an editor's text, by way of the clipboard: only what is on the screen is in the document. */
export async function copyAll(page: Page, within: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator(`${within} .cm-content`).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+c");
  return page.evaluate(() => navigator.clipboard.readText());
}
