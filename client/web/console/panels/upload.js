// Uploads the files that are dropped on the page, or chosen.

import { element, find, input, make, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { hasCode, uploadFiles } from "../gateway.js";

// Of several files, the map is the one that names the others.
const NAMES_OTHERS = [
  /\.world$/i,
  /\.(tmx|tmj)$/i,
  /\.(ldtk|ya?ml|gltf|obj|gr|tscn|mmap)(\.gz|\.bz2)?$/i,
  /\.json$/i,
];

const MESH_PART = /\.(obj|gltf|glb|tres|tscn|escn|mmap|mmtile|bin|nav|navmesh)$/i;

/**
 * What could be the map, likeliest first. No name stands for all the files: Tiled maps that make a
 * level each, or the parts of a mesh.
 * @param {string[]} names
 */
function candidatesAmong(names) {
  const likely = NAMES_OTHERS.map((kind) => names.filter((name) => kind.test(name)));
  const [worlds, tiledMaps] = likely;
  const parts = tiledMaps.length > 0 ? tiledMaps : names.filter((name) => MESH_PART.test(name));
  const makeOne = worlds.length === 0 && parts.length > 1;
  return [...new Set([...(makeOne ? [""] : []), ...likely.flat(), ...names, ""])];
}

/** @param {(id: string) => void} onUploaded */
export function addUploads(onUploaded) {
  const dialog = find("upload-dialog", HTMLDialogElement);
  const send = find("upload-send", HTMLButtonElement);
  const choice = find("upload-map", HTMLSelectElement);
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
        map: choice.value,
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
    const candidates = candidatesAmong(files.map((file) => file.name));
    choice.replaceChildren(
      ...candidates.map((name) => new Option(name || "All of them, as one map", name)),
    );
    element("upload-choice").hidden = files.length === 1;
    const name = candidates[0] || candidates[1];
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
