/** Prints how long a keystroke takes to reach the panes. It asserts nothing: `npm run bench`. */

import { test } from "@playwright/test";
import { link, open, source } from "../tests/page";

const KEYSTROKES = 40;
/** A quick typist. */
const PAUSE_MS = 120;

const section = (n: number) => `data class Order${n}(val name: String, val price: Double, val count: Int?)

fun report${n}(orders: List<Order${n}>): String {
    val totals = orders.filter { it.price > 0 }.groupBy { it.name.first() }
        .mapValues { (_, group) -> group.sumOf { it.price * (it.count ?: 1) } }
    val lines = mutableListOf<String>()
    for ((letter, total) in totals) {
        val size = when {
            total > 100 -> "large"
            total in 10.0..100.0 -> "medium"
            else -> "small"
        }
        lines += "$letter is $size"
    }
    return lines.sorted().joinToString()
}
`;
const sections = Array.from({ length: 12 }, (_, n) => section(n)).join("");
const code = `fun main() {
    val name = ""
    println(-7.mod(3))
    println(report0(listOf(Order0(name + "a", 2.5, null))))
    println(report1(emptyList()))
}


${sections}`;

for (const panes of ["resolved,explanation", "tokens,cst", "raw,parens", "desugared,output", "outline,picture"]) {
  test(panes, async ({ page }) => {
    const at = code.indexOf('""') + 1;
    await open(page, link(code, `panes=${panes}&at=${at}-${at}`));
    await source(page).focus();
    const times: number[] = [];
    for (let key = 0; key < KEYSTROKES; key++) {
      // From the key going down until both workers are idle and their answers are in the document.
      const stopwatch = await page.evaluateHandle(() => ({
        time: new Promise<number>((resolve) => {
          let start = 0;
          const begin = ({ timeStamp }: Event) => {
            start = timeStamp;
          };
          addEventListener("keydown", begin, { once: true, capture: true });
          const { port1, port2 } = new MessageChannel();
          const observer = new MutationObserver(() => document.body.ariaBusy === "false" && port2.postMessage(0));
          port1.onmessage = () => {
            if (!start || document.body.ariaBusy !== "false") return;
            observer.disconnect();
            resolve(performance.now() - start);
          };
          observer.observe(document.body, { attributeFilter: ["aria-busy"] });
        }),
      }));
      await page.keyboard.press("a");
      times.push(await stopwatch.evaluate(({ time }) => time));
      await page.waitForTimeout(PAUSE_MS);
    }
    times.sort((a, b) => a - b);
    const [least, median, high] = [0, 0.5, 0.9].map((rank) => times[rank * KEYSTROKES]?.toFixed(0));
    console.log(`${panes}, ${code.split("\n").length - 1} lines: least ${least}, median ${median}, p90 ${high} ms`);
  });
}
