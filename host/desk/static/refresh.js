// Keeps the regions marked `data-live` up to date, and leaves alone whatever the host is using. It needs desk.js.
"use strict";

const REFRESH_MS = 4000;
const SETTLE_MS = 900;
const FOCUSABLE = "a[href], button, summary";
const sources = new WeakMap();

// Returns the markup as the server sent it, less the token that differs every time.
function sourceOf(element) {
  return element.outerHTML.replace(/name="csrf_token" value="[^"]*"/g, "");
}

function isInUse(element) {
  const typed = [...element.querySelectorAll("input, textarea")].some(
    (field) => field === document.activeElement || field.value !== field.defaultValue || field.checked !== field.defaultChecked,
  );
  const selection = getSelection();
  return typed || element.matches(":active") || (!selection.isCollapsed && element.contains(selection.anchorNode));
}

function replace(old, fresh) {
  const panels = (element) => [element, ...element.querySelectorAll("details")];
  const reopened = panels(fresh);
  panels(old).forEach((panel, index) => panel.open && reopened[index]?.setAttribute("open", ""));
  const focused = old.contains(document.activeElement) && document.activeElement;
  // A button that approves another text is not the one that he had chosen.
  const revision = (element) => [...element.querySelectorAll("[name=revision]")].map((field) => field.value).join();
  old.replaceWith(fresh);
  if (!focused || revision(old) !== revision(fresh)) return;
  const candidates = [fresh, ...fresh.querySelectorAll(FOCUSABLE)].filter((other) => other.tagName === focused.tagName);
  const same = (property) => candidates.find((other) => other[property] === focused[property]);
  (same("textContent") ?? same("href"))?.focus({ preventScroll: true });
}

// Brings a live region's children up to date, one by one, by their ids.
function update(region, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const old of [...region.children]) if (!wanted.has(old.id) && !isInUse(old)) old.remove();
  let previous = null;
  for (const child of [...fresh.children]) {
    const old = document.getElementById(child.id);
    const source = sourceOf(child);
    if (old && (sources.get(old) === source || isInUse(old))) {
      previous = old;
      continue;
    }
    sources.set(child, source);
    if (old) replace(old, child);
    else if (previous) previous.after(child);
    else region.prepend(child);
    paint(child);
    previous = child;
  }
}

function cardPositions() {
  return new Map([...document.querySelectorAll(".task")].map((task) => [task, task.getBoundingClientRect().top]));
}

async function refresh() {
  const unreachable = document.getElementById("unreachable");
  const loggedOut = document.getElementById("logged-out");
  try {
    const response = await fetch(pageAddress, { headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(20000) });
    // The secrets were hidden in another tab.
    if (response.redirected) return location.replace(response.url);
    loggedOut.hidden = response.status !== 401;
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const before = cardPositions();
    unreachable.hidden = true;
    document.title = page.title;
    for (const region of document.querySelectorAll("[data-live]")) update(region, page.getElementById(region.id));
    // A card that has just come, changed or moved takes no tap that was meant for what stood there.
    for (const [task, top] of cardPositions()) {
      if (before.get(task) === top) continue;
      task.classList.add("settling");
      setTimeout(() => task.classList.remove("settling"), SETTLE_MS);
    }
  } catch {
    unreachable.hidden = !loggedOut.hidden;
  }
  setTimeout(refresh, REFRESH_MS);
}

for (const child of document.querySelectorAll("[data-live] > *")) sources.set(child, sourceOf(child));
if (document.querySelector("[data-live]")) setTimeout(refresh, REFRESH_MS);
