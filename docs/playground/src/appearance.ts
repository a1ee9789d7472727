/** The theme and the size of the text, for a room whose projector differs from the laptop. */

import { byId } from "./dom";

export function setUpAppearance() {
  const { style } = document.documentElement;
  let size = 100;
  const resize = (by: number) => {
    size = Math.min(200, Math.max(75, size + by));
    style.fontSize = `${size}%`;
  };
  byId("smaller").onclick = () => resize(-12.5);
  byId("larger").onclick = () => resize(12.5);
  byId("theme").onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
}
