// The request and its response as text.

import { element, find, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { asCurl, parseRequest } from "../questions/request_text.js";

const MOST_RESPONSE_CHARACTERS = 20_000;

/**
 * @param {import("../questions/inquiry.js").Inquiry} inquiry
 * @param {(method: string, request: Question) => void} run
 */
export function addRequestPanel(inquiry, run) {
  const editor = find("request", HTMLTextAreaElement);
  const responseBox = find("response-box", HTMLDetailsElement);
  const note = element("request-note");
  const usualNote = note.textContent ?? "";
  /** The map's version when a pasted search was logged. @type {string | undefined} */
  let loggedVersion;

  /** @param {string} text */
  function runText(text) {
    try {
      const { method, request, version } = parseRequest(text, inquiry.method);
      loggedVersion = version;
      run(method, method === "FindPath" ? { explain: true, ...request } : request);
    } catch (error) {
      setText(note, `That is not a request: ${messageOf(error)}.`);
    }
  }

  function showResponse() {
    const text = responseBox.open ? (JSON.stringify(inquiry.answer) ?? "") : "";
    const cut = text.length > MOST_RESPONSE_CHARACTERS ? "…" : "";
    setText(element("response"), text.slice(0, MOST_RESPONSE_CHARACTERS) + cut);
  }

  inquiry.addEventListener("request", () => {
    editor.value = JSON.stringify(inquiry.request);
    setText(note, usualNote);
  });
  inquiry.addEventListener("answer", () => {
    showResponse();
    const version = inquiry.answer?.mapVersion;
    if (!version || !loggedVersion) return;
    if (version !== loggedVersion) {
      setText(note, `That was logged on version ${loggedVersion}; the map is now at ${version}.`);
    }
    loggedVersion = undefined;
  });
  responseBox.addEventListener("toggle", showResponse);
  element("run-request").addEventListener("click", () => runText(editor.value));
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runText(editor.value);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/\brpc=\w+.*request=|PathService\//s.test(text)) return;
    event.preventDefault();
    runText(text);
  });
  element("copy-curl").addEventListener("click", async () => {
    const command = asCurl(inquiry.method, inquiry.request);
    try {
      await navigator.clipboard.writeText(command);
      setText(note, "Copied.");
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      editor.value = command;
      editor.select();
      setText(note, "Copy the selected command.");
    }
  });
}
