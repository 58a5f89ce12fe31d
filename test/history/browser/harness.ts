// One server and one browser, which all the tests of the pages share. Each test gets a new tab.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { cli, startDashboard } from "../dashboard.mjs";
import { waitFor } from "../spark/spark.mjs";
import { writeLogs } from "./logs.js";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

export let home: string;
export let server: Awaited<ReturnType<typeof startDashboard>>;
/** The application id of each prepared log. */
export let ids: Awaited<ReturnType<typeof writeLogs>>;
export let page: Page;
/** What the tab has reported. A test that expects an error takes it out of here. */
export let errors: string[];
let browser: Browser;
let context: BrowserContext;

export const open = (path: string) => page.goto(server.url + path);
export const link = (name: string | RegExp, within = page.getByRole("main")) =>
  within.getByRole("link", { name }).first();
export const table = (name: string) => page.getByRole("table", { name, exact: true });
export const region = (name: string) => page.getByRole("region", { name, exact: true });
export const textOf = (name: string) => table(name).innerText();
export const rowsOf = (name: string) => table(name).locator("tbody tr").allInnerTexts();
export const mainText = () => page.getByRole("main").innerText();
export const tab = (name: string) => link(name, page.getByRole("navigation", { name: "Application" })).click();
export const chooseStatus = (name: string) => link(name, page.getByRole("navigation", { name: "Status" })).click();
export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000 });

/** Opens a page and waits until its scripts have taken over, which is when times appear in the reader's zone. */
export async function openInteractive(path: string): Promise<void> {
  await open(path);
  await eventually(() => page.locator("time").first().innerText()).not.toContain("UTC");
}

export function useDashboard(): void {
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "spillway-browser-"));
    execFileSync(process.execPath, [cli, "demo"], { env: { ...process.env, SPILLWAY_HOME: home } });
    ids = await writeLogs(home);
    server = await startDashboard(home, ["--logs", join(home, "spark"), "--logs", join(home, "empty")]);
    await waitFor(server.url, (html) => html.includes("Spillway demo") && !html.includes("See progress"));
    for (const id of Object.values(ids)) await waitFor(`${server.url}/api/v1/applications/${id}`);
    browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
    // A new window costs Chromium far more than a new tab, so a blank tab keeps this one open between the tests.
    context = await browser.newContext();
    await context.newPage();
  }, 600_000);

  afterAll(async () => {
    await browser?.close();
    await server?.stop();
    rmSync(home, { recursive: true, force: true });
  });

  beforeEach(async () => {
    errors = [];
    page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`),
    );
  });

  afterEach(async () => {
    await page.close();
    await context.clearCookies();
    await context.clearPermissions();
    expect(errors).toEqual([]);
  });
}
