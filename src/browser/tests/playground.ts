// The page in Chromium, as a user handles it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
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
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 20_000));
    context.on("weberror", (error) => errors.push(error.error().message));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return new Playground(await context.newPage()).go(ADDRESS + fragment);
  };
}

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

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
    await this.page.locator("header nav button").first().click();
    await this.page.waitForURL(/#new/);
    await this.shows("#editor", /program H(ello|ola)/);
    await this.replaceText(source);
  }

  async replaceText(text: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async newFile(name: string, text: string): Promise<void> {
    await this.click("Add a file", "New file");
    await this.page.locator("dialog input").fill(name);
    await this.press("Enter");
    await this.shows("#source .tabs [aria-pressed=true]", name);
    await this.replaceText(text);
  }

  /** All of a short text. */
  async editorText(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async choose(setting: string, option: string | RegExp): Promise<void> {
    await this.click("Settings");
    const select = this.page.getByRole("combobox", { name: setting });
    const [label] = await select.locator("option", { hasText: option }).allTextContents();
    await select.selectOption({ label });
    await this.press("Escape");
  }

  /** Waits for a condition on the page's own variables. */
  async until(condition: string): Promise<void> {
    for (let tries = 0; !(await this.page.evaluate(condition)); tries++) {
      assert.ok(tries < 200, condition);
      await this.page.waitForTimeout(50);
    }
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.shows("#headline", /./);
  }

  async answer(line: string): Promise<void> {
    await this.shows("#headline", /Waiting|Esperando/);
    await this.page.keyboard.type(`${line}\n`);
  }

  /** Up to its end. */
  async run(): Promise<void> {
    await this.page.evaluate(`delete document.body.dataset.hasRun;
      new MutationObserver(() => { if (/Running|Waiting/.test(headline.textContent)) document.body.dataset.hasRun = "" })
        .observe(headline, { characterData: true, subtree: true })`);
    await this.press("Control+F9");
    await this.shows("[data-has-run] #headline", "Exit code");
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
  async download(...names: string[]): Promise<string> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.click(...names),
    ]);
    const path = scratch(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** The bytes of the file that is shown. */
  async shownFile(): Promise<Buffer> {
    return readFileSync(await this.download("This file", "Download"));
  }

  async pick(paths: string | string[], ...names: string[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.click(...names),
    ]);
    await chooser.setFiles(paths);
  }

  open(path: string): Promise<void> {
    return this.pick(path, "Open", statSync(path).isDirectory() ? "A folder" : "A file or a zip");
  }

  /** As from a file manager. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  async link(): Promise<string> {
    await this.click("Share", "Link");
    const address = await this.page.locator("dialog input").inputValue();
    await this.press("Escape");
    return address.slice(address.indexOf("#"));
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
