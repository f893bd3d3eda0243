// Asks for a token when the server wants one.

import { element, find, input, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { access, hasCode, setToken, token } from "../gateway.js";

export function addTokenDialog() {
  const dialog = find("token-dialog", HTMLDialogElement);
  // The page keeps calling, which must not bring back a dialog that was dismissed.
  let asked = "";

  /** @param {string} reason */
  function open(reason) {
    setText(element("token-reason"), reason);
    if (dialog.open) return;
    input("token").value = "";
    dialog.showModal();
  }

  access.addEventListener("refused", (event) => {
    const error = event instanceof CustomEvent ? event.detail : undefined;
    let reason = token() ? "The server does not know that token." : "This server needs a token.";
    if (hasCode(error, "permission_denied")) reason = `That was refused: ${messageOf(error)}.`;
    if (reason !== asked) open(reason);
    asked = reason;
  });
  element("change-token").addEventListener("click", () => open("Leave it empty to send none."));
  element("token-cancel").addEventListener("click", () => dialog.close());
  element("token-form").addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    asked = "";
    setToken(input("token").value.trim());
  });
}
