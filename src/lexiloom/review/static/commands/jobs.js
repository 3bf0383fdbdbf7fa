// Work that takes seconds, during which reviewing goes on.
import { allSaved } from "../model/outbox.js";
import { request } from "../model/server.js";
import { changed, state } from "../model/state.js";
import { element } from "../views/parts/dom.js";

export async function runJob(description, job) {
  const running = { description };
  state.jobs.add(running);
  changed();
  try {
    await allSaved();
    await job();
  } catch (error) {
    state.alarm = `${description} failed: ${error.message}.`;
  }
  state.jobs.delete(running);
  changed();
}

/** Have the browser save the file that a call gives. Return its name, how many things it holds, and any warnings. */
export async function download(name, parameters) {
  const { headers, body } = await request(name, parameters);
  const file = decodeURIComponent(headers.get("Lexiloom-Name"));
  const link = element("a", { href: URL.createObjectURL(new Blob([body])), download: file });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const warnings = decodeURIComponent(headers.get("Lexiloom-Warnings")).split("\n").filter(Boolean);
  return { file, size: Number(headers.get("Lexiloom-Count")), warnings };
}
