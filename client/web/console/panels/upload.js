// Uploads the files that are dropped on the page, or chosen.

import { element, find, input, make, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { hasCode, uploadFiles } from "../gateway.js";

// Of several files, the map is the one that names the others.
const NAMES_OTHERS = [
  /\.world$/i,
  /\.(tmx|tmj)$/i,
  /\.(ldtk|ya?ml|gltf|obj|gr|tscn)$/i,
  /\.json$/i,
];

/**
 * @param {File[]} files
 * @returns {string} The map's file, or nothing if they are Tiled maps that make a level each.
 */
function mapAmong(files) {
  const names = files.map((file) => file.name);
  const maps =
    NAMES_OTHERS.map((kind) => names.filter((name) => kind.test(name))).find(
      (some) => some.length > 0,
    ) ?? names;
  if (maps.length === 1) return maps[0];
  if (NAMES_OTHERS[1].test(maps[0])) return "";
  throw new Error(
    `these are ${maps.length} maps; drop one at a time, with the files that it names`,
  );
}

/** @param {(id: string) => void} onUploaded */
export function addUploads(onUploaded) {
  const dialog = find("upload-dialog", HTMLDialogElement);
  const send = find("upload-send", HTMLButtonElement);
  const report = element("upload-report");
  /** @type {File[]} */
  let files = [];

  async function upload() {
    send.disabled = true;
    setText(report, "Reading…");
    element("upload-warnings").replaceChildren();
    try {
      const { mapId, summary, warnings } = await uploadFiles(files, {
        id: input("upload-id").value.trim(),
        map: mapAmong(files),
        replace: input("upload-replace").checked,
      });
      setText(report, `${summary}Uploaded as “${mapId}”.`);
      element("upload-warnings").append(...warnings.map((text) => make("li", `Warning: ${text}`)));
      element("upload-close").focus();
      onUploaded(mapId);
    } catch (error) {
      const taken = "that ID is taken. Choose another, or tick Replace.";
      setText(report, `Not uploaded: ${hasCode(error, "aborted") ? taken : messageOf(error)}`);
      send.disabled = false;
    }
  }

  /** @param {FileList | null | undefined} chosen */
  function take(chosen) {
    if (!chosen?.length) return;
    files = [...chosen];
    const [first] = NAMES_OTHERS.flatMap((kind) => files.filter((file) => kind.test(file.name)));
    const { name } = first ?? files[0];
    setText(
      element("upload-title"),
      files.length > 1 ? `${name} and ${files.length - 1} more` : name,
    );
    const stem = name.replace(/(\.(osm|gr))?\.\w+$/i, "");
    input("upload-id").value = stem.replace(/[^\w.-]+/g, "-").slice(0, 128) || "map";
    input("upload-replace").checked = false;
    if (!dialog.open) dialog.showModal();
    upload();
  }

  element("upload-form").addEventListener("submit", (event) => {
    event.preventDefault();
    upload();
  });
  element("upload-form").addEventListener("input", () => {
    send.disabled = false;
  });
  element("upload-close").addEventListener("click", () => dialog.close());
  const picker = input("files");
  element("choose-files").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (event.dataTransfer?.files.length) event.preventDefault();
    take(event.dataTransfer?.files);
  });
}
