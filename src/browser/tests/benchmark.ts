// Measures the page in Chromium. It needs `cargo build --release`, and its argument is the minutes
// to play for, by default 10.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { nativeCommand, ROOT, scratch } from "./files";
import { ADDRESS, launch, Playground } from "./playground";

const browser = await launch();

/** The page notes the time of each key, of each picture that it paints, and of each new headline. */
const PROBES = `
  window.times = { keys: [], pictures: [], headlines: [], completions: [] };
  addEventListener("keydown", (event) => times.keys.push(event.timeStamp), true);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    putImageData.call(this, image, ...place);
    if (image.width > 1) times.pictures.push(performance.now());
  };
  addEventListener("input", (event) => event.target.type === "range" && times.keys.push(performance.now()), true);
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.parentNode?.id === "headline")) times.headlines.push(performance.now());
    if (document.querySelector(".cm-tooltip-autocomplete li")) times.completions.push(performance.now());
  }).observe(document, { childList: true, characterData: true, subtree: true });`;

type Times = Record<"keys" | "pictures" | "headlines" | "completions", number[]>;

async function measure(
  name: string,
  fragment: string,
  use: (page: Playground, times: () => Promise<Times>) => Promise<string>,
): Promise<void> {
  const context = await browser.newContext({ bypassCSP: true });
  await context.addInitScript(PROBES);
  const page = await new Playground(await context.newPage()).go(ADDRESS + fragment);
  console.log(`${name}: ${await use(page, () => page.page.evaluate<Times>("times"))}`);
  await context.close();
}

function spread(times: number[]): string {
  const sorted = times.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
}

function pictureDelays({ keys, pictures }: Times): number[] {
  return keys.map((key) => (pictures.find((picture) => picture > key) ?? Number.NaN) - key);
}

/** Of the processes that hold pages and their workers, as the kernel counts their shares. */
async function megabytes(): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]),
    );
  return Math.round(Math.max(...sizes) / 1024);
}

// The first of these also pays for the browser's own start.
for (const count of [1, 2, 3, 4, 5]) {
  await measure(`the first picture, in new profile ${count}`, "", async (page, times) => {
    await page.page.waitForFunction("times.pictures.length > 0");
    return `${(await times()).pictures[0].toFixed(0)} ms`;
  });
}

for (const [name, wait] of Object.entries({ waiting: "", polling: "repeat until KeyPressed;" })) {
  await measure(`a key shown, ${name}`, "", async (page, times) => {
    const source = `uses Crt, Graph; var D, M: Integer; begin InitGraph(D, M, ''); repeat ${wait} OutText(ReadKey) until False end.`;
    await page.open(scratch("KEY.PAS", source));
    await page.page.waitForTimeout(1000);
    await page.page.keyboard.type("x".repeat(30), { delay: 137 });
    return spread(pictureDelays(await times()));
  });
}

await measure("a step back after 100,000 steps", "", async (page, times) => {
  await page.write(
    "var N, Sum: LongInt;\nbegin\n  for N := 1 to 100000 do Inc(Sum, N and 1);\n  WriteLn(Sum)\nend.",
  );
  await page.toggleBreakpoint(4);
  await page.step("Control+F9");
  const delays = [];
  for (let count = 0; count < 20; count++) {
    await page.step("Shift+F7");
    const { keys, headlines } = await times();
    delays.push(Math.max(...headlines) - Math.max(...keys));
  }
  const slides = [];
  for (let count = 1; count <= 20; count++) {
    const step = 1 + ((count * 61_803) % 200_000);
    await page.page.getByRole("slider").fill(`${step}`);
    await page.shows("#headline", `Step ${step},`);
    const { keys, headlines } = await times();
    slides.push(Math.max(...headlines) - Math.max(...keys));
  }
  return `${spread(delays)}; a move of the slider: ${spread(slides)}`;
});

await measure("completion at the end of 3,000 lines", "", async (page, times) => {
  const routine = (_: unknown, number: number): string =>
    `procedure P${number}(N: Integer);\nvar S: string;\nbegin\n  if N > 1 then Str(N * 3, S) else Line(0, 0, N, N)\nend;\n`;
  await page.write(`uses Crt, Graph;\n${Array.from({ length: 600 }, routine).join("")}begin\n`);
  const delays = [];
  for (let count = 0; count < 20; count++) {
    await page.page.waitForTimeout(700);
    await page.press("P");
    await page.shows(".cm-tooltip-autocomplete", "P1");
    const { keys, completions } = await times();
    delays.push(
      (completions.find((time) => time > Math.max(...keys)) ?? Number.NaN) - Math.max(...keys),
    );
    await page.press("Escape", "Backspace");
  }
  return spread(delays);
});

await measure("PILAS on all three", "#example=pilas&mode=all", async (page, times) => {
  await page.page.waitForTimeout(8000);
  const { pictures } = await times();
  const rate = pictures.filter((time) => time > Math.max(...pictures) - 5000).length / 5 / 3;
  return `${rate.toFixed(0)} pictures a second on each`;
});

const benchmarks = readdirSync(join(ROOT, "benches")).filter((name) => name.endsWith(".pas"));
for (const name of benchmarks.filter((name) => name !== "pixels.pas")) {
  await measure(name, "", async (page, times) => {
    const path = join(ROOT, "benches", name);
    const native = [];
    const here = [];
    await page.open(path);
    await page.shows("#headline", "Exit code 0");
    await page.choose("Speed", "64");
    for (let count = 0; count < 3; count++) {
      const start = performance.now();
      execFileSync(nativeCommand("release"), ["run", path, "--display", "none"]);
      native.push(performance.now() - start);

      await page.press("Control+F9");
      await page.page.waitForFunction(
        "times.headlines.at(-1) > times.keys.at(-1) && headline.textContent.startsWith('Exit')",
        null,
        { polling: 200 },
      );
      const { keys, headlines } = await times();
      here.push(Math.max(...headlines) - Math.max(...keys));
    }
    const [ours, its] = [Math.min(...here), Math.min(...native)];
    return `${ours.toFixed(0)} ms, ${(ours / its).toFixed(2)} times the native ${its.toFixed(0)} ms`;
  });
}

await measure("FIRE", "#example=fire", async (page, times) => {
  await page.page.waitForTimeout(7000);
  const { pictures } = await times();
  const rate = pictures.filter((time) => time > Math.max(...pictures) - 5000).length / 5;

  const minutes = Number(process.argv[2] ?? 10);
  await page.page.waitForTimeout(minutes * 60_000);
  return `${rate.toFixed(0)} pictures a second, and ${await megabytes()} MB after ${minutes} minutes`;
});

await browser.close();
