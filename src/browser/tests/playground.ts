// The page in Chromium, as a user handles it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { PAGE, scratch } from "./files";

export const ADDRESS = pathToFileURL(PAGE).href;

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-quic"],
  });
}

/** For a file of tests. Each test gets a browser's profile of its own, and fails on a script's error. */
export function visitor(): (
  t: TestContext,
  fragment?: string,
  options?: BrowserContextOptions,
) => Promise<Playground> {
  const browser = launch();
  after(async () => (await browser).close());
  return async (t, fragment = "", options = {}) => {
    const context = await (await browser).newContext(options);
    const errors: string[] = [];
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => errors.push(error.error().message));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return new Playground(await context.newPage()).go(ADDRESS + fragment);
  };
}

export class Playground {
  constructor(readonly page: Page) {}

  async go(address: string): Promise<this> {
    await this.page.goto(address);
    await this.shows("#headline", /./);
    return this;
  }

  async newTab(address: string): Promise<Playground> {
    return new Playground(await this.page.context().newPage()).go(address);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).last().click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async shows(selector: string, hasText: string | RegExp): Promise<void> {
    try {
      await this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
    } catch {
      assert.fail(
        `${selector} has ${await this.page.locator(selector).allTextContents()}, not ${hasText}`,
      );
    }
  }

  text(selector: string): Promise<string> {
    return this.page.locator(selector).evaluate((element) => element.textContent);
  }

  async write(source: string): Promise<void> {
    await this.click("New");
    await this.shows("#editor", "program Hello");
    await this.replaceText(source);
  }

  async replaceText(text: string): Promise<void> {
    await this.page.locator(".cm-content").click();
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  /** Waits, as a user does who is asked to stay, until all is stored. */
  async reload(): Promise<void> {
    await this.page.waitForFunction(() =>
      dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
    await this.page.reload();
  }

  async answer(line: string): Promise<void> {
    await this.shows("#headline", "Waiting");
    await this.page.keyboard.type(`${line}\n`);
  }

  /** Presses a key of the debugger's, and waits for another step to show. */
  async step(key: string): Promise<number> {
    const before = await this.text("#headline");
    await this.press(key);
    await this.page.waitForFunction((before) => {
      const now = document.getElementById("headline")?.textContent ?? "";
      return now !== before && /^(Step|Exit)/.test(now);
    }, before);
    return Number(/\d+/.exec(await this.text("#headline")));
  }

  async toggleBreakpoint(line: number): Promise<void> {
    await this.page.locator(".cm-lineNumbers").getByText(`${line}`, { exact: true }).last().click();
  }

  /** Its path. */
  async download(name: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    const path = scratch(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async open(path: string): Promise<void> {
    await this.page.locator("#files-picker").setInputFiles(path);
  }

  /** The colour at a place, given as fractions of the screen. */
  colorAt(x: number, y: number): Promise<number[]> {
    return this.page.locator("#picture").evaluate(
      async (canvas: HTMLCanvasElement, [x, y]) => {
        await new Promise(requestAnimationFrame);
        const pixel = canvas
          .getContext("2d")
          ?.getImageData(x * canvas.width, y * canvas.height, 1, 1);
        return [...(pixel?.data ?? [])].slice(0, 3);
      },
      [x, y],
    );
  }
}
