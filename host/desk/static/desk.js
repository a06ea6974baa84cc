// Colours the previews, copies texts, guards forms against a second tap and a lost network, and keeps secrets out of
// the browser's history. Every page works without scripts.
"use strict";

// This is the address that the page came from, before `reveal` is taken out of it below.
const pageAddress = location.href;

// The content policy forbids style attributes, but lets a script set styles.
function paint(root) {
  for (const span of root.querySelectorAll("[data-style]")) span.style.cssText = span.dataset.style;
}

// navigator.clipboard is absent on a phone that came over plain HTTP. The older command copies a selection, which
// Safari makes only in a field that is rendered.
function copy(text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "clipboard" });
  document.body.append(area);
  area.select();
  area.setSelectionRange(0, area.value.length);
  const copied = document.execCommand("copy");
  area.remove();
  return copied;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  if (copy(button.dataset.copy)) {
    button.textContent = button.dataset.done;
    button.focus({ preventScroll: true });
    return;
  }
  // He must not arrive at the forum with an older text, perhaps another player's role, on his clipboard.
  event.preventDefault();
  const source = button.closest("article, .card").querySelector(".source");
  source?.setAttribute("open", "");
  source?.querySelector("textarea").select();
});

// A second tap must not submit the form again, and a slow forum must not look like a dead button.
document.addEventListener("submit", (event) => {
  if (event.target.querySelector("[aria-busy]")) event.preventDefault();
  else event.submitter?.setAttribute("aria-busy", "true");
});
// A tap with no network must not trade the page for the browser's error. The desk may be on this very computer, so
// the browser's word that it is offline is checked first.
let reached = false;
document.addEventListener(
  "submit",
  async (event) => {
    if (navigator.onLine || reached) return;
    event.preventDefault();
    event.stopPropagation();
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) };
    reached = Boolean(await fetch(document.querySelector("link[rel=icon]").href, options).catch(() => null));
    const unreachable = document.getElementById("unreachable");
    unreachable.hidden = reached;
    // A form ignores a request to submit while its last submit event is still being handled.
    if (reached) setTimeout(() => event.target.requestSubmit(event.submitter));
    else unreachable.scrollIntoView({ block: "center" });
  },
  true,
);
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[aria-busy]")) button.removeAttribute("aria-busy");
});

// The browser remembers a page with secrets under its address without them, so Back and a reload show none.
const withoutSecrets = new URL(pageAddress);
if (withoutSecrets.searchParams.has("reveal")) {
  withoutSecrets.searchParams.delete("reveal");
  history.replaceState(null, "", withoutSecrets);
  // On Back, some browsers restore a page from memory without asking for it again.
  addEventListener("pagehide", () => (document.body.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

paint(document);
