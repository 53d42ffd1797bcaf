// Firefox and WebKit, which Playwright cannot drive as Debian builds them. Each gets a real window
// under Xvfb, and a real key from xdotool. The program's screen comes back in the window's title.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PAGE, scratch } from "./files";

const SOURCE = "uses Crt; begin Write('ready'); Write(' got ', UpCase(ReadKey), 6 * 7) end.";
const MIRROR = `<script>setInterval(() => {
  document.title = document.getElementById("screen-text")?.textContent + (document.getElementById("message-text")?.textContent ?? "");
}, 100)</script>`;

function address(): string {
  const project = {
    name: "",
    main: "A.PAS",
    settings: {},
    breakpoints: [],
    files: [{ path: "A.PAS", text: SOURCE }],
  };
  const parcel = gzipSync(JSON.stringify(project)).toString("base64url");
  const page = readFileSync(PAGE, "utf8")
    .replace("<head>", `<head>${MIRROR}`)
    .replace('<div id="saved"', `$& data-id="test" data-parcel="1.${parcel}"`);
  return pathToFileURL(scratch("mirrored.html", page)).href;
}

async function readsAKey(t: TestContext, command: string, ...options: string[]): Promise<void> {
  const server = spawn("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1280x900x24",
    "-nolisten",
    "tcp",
  ]);
  t.after(() => server.kill());
  const [display] = await once(server.stdout, "data");
  const env = {
    ...process.env,
    DISPLAY: `:${String(display).trim()}`,
    HOME: scratch(""),
  };
  const browser = spawn(command, [...options, address()], { env, stdio: "ignore" });
  t.after(async () => {
    browser.kill();
    await sleep(1000);
  });

  const windowWith = async (title: string): Promise<string> => {
    for (let tries = 0; tries < 240; tries++) {
      const { stdout } = spawnSync("xdotool", ["search", "--onlyvisible", "--name", title], {
        env,
        encoding: "utf8",
      });
      if (stdout) return stdout.split("\n")[0];
      await sleep(250);
    }
    return assert.fail(`no window has "${title}"`);
  };
  const window = await windowWith("^ready");
  execFileSync(
    "xdotool",
    [
      "windowfocus",
      window,
      "mousemove",
      "--window",
      window,
      "300",
      "400",
      "click",
      "1",
      "sleep",
      "0.5",
      "key",
      "k",
    ],
    { env },
  );
  assert.ok(await windowWith("ready got K42"));
}

test("Firefox runs a program that reads a key", async (t) => {
  mkdirSync(scratch("firefox"));
  const quiet = [
    "browser.preonboarding.enabled",
    "browser.aboutwelcome.enabled",
    "datareporting.policy.dataSubmissionEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
  ];
  scratch("firefox/user.js", quiet.map((name) => `user_pref("${name}", false);\n`).join(""));
  await readsAKey(t, "firefox-esr", "--offline", "--profile", scratch("firefox"));
});

test("WebKit runs a program that reads a key", async (t) => {
  const paths = execFileSync("find", ["/usr/lib", "-name", "MiniBrowser"], { encoding: "utf8" });
  await readsAKey(t, paths.split("\n")[0]);
});
