// Keeps a page's regions up to date, and posts its forms without leaving it. Pages work without this.
"use strict";

const SETTLING_MS = 400;
const TITLE = document.title;
const LATER_MS = 300;
const SILENCE_MS = 25000;
const byId = (id) => document.getElementById(id);
const received = new Map();
const waiting = new Map();
let socket, retry, watchdog;

function show(regions) {
  if (regions.shape && regions.shape !== document.body.dataset.shape) return location.reload();
  for (const [name, html] of Object.entries(regions)) {
    const region = byId(name);
    if (!region) continue;
    waiting.set(region, html);
    // What is scrolled out of sight can wait, so that the question shows first.
    if (region.checkVisibility?.({ contentVisibilityAuto: true }) === false) setTimeout(update, LATER_MS, region);
    else update(region);
  }
  if (document.body.matches(".screen")) document.fonts.ready.then(() => requestAnimationFrame(fit));
  const asked = document.querySelector(".seat #question form");
  if (Boolean(asked) !== (document.title !== TITLE)) document.title = asked ? `▶ ${TITLE}` : TITLE;
}

// Nobody scrolls a TV. Each size that is tried costs a layout, so the search starts from the last one.
function fit() {
  for (const part of document.querySelectorAll("#standings, .stage, #roll")) {
    const largest = part.matches(".laid-out .stage") ? 1.7 : 1.2;
    const fits = (size) => (part.style.fontSize = `${size}rem`) && part.scrollHeight <= part.clientHeight;
    let size = Math.min(largest, (parseFloat(part.style.fontSize) || largest) + 0.05);
    while (!fits(size) && size > 0.5) size -= 0.05;
  }
}

function update(region) {
  const html = waiting.get(region);
  if (received.get(region) === html) return;
  received.set(region, html);
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const hadFocus = region.contains(document.activeElement);
  const before = [...region.querySelectorAll("form[data-ticket]")];
  mend(region, fresh.content);
  const asked = [...region.querySelectorAll("form[data-ticket]")].filter((form) => !before.includes(form));
  asked.forEach(settle);
  if (asked.length) {
    byId("notice").textContent = "";
    if (document.body.matches(".seat") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
  if (hadFocus && !region.contains(document.activeElement)) region.querySelector("h2[tabindex]")?.focus();
}

// Only what differs is touched, so tokens slide, and what is open, focused or half filled in stays so.
function mend(parent, model) {
  const wanted = [...model.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  wanted.forEach((fresh, place) => {
    const old = parent.childNodes[place];
    if (!old || (keyOf(old) && keyOf(old) !== keyOf(fresh))) parent.insertBefore(fresh, old ?? null);
    else if (old.nodeName !== fresh.nodeName || keyOf(old) !== keyOf(fresh)) old.replaceWith(fresh);
    else if (old.nodeType === Node.TEXT_NODE) old.data === fresh.data || (old.data = fresh.data);
    else if (old.dataset.ticket) mendQuestion(old, fresh);
    else if (!old.isEqualNode(fresh)) mendElement(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

const keyOf = (node) => node.dataset?.key;

function mendElement(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // Once a control has been used, it no longer follows its attributes.
    if (name === "checked" || name === "selected") old[name] = value !== null;
    if (name === "value") old.value = value;
  }
  mend(old, fresh);
}

// A ruling has the question asked afresh, often in the very same words.
function mendQuestion(old, fresh) {
  const { ticket, wording } = fresh.dataset;
  if (old.dataset.ticket === ticket) return;
  if (old.dataset.sent || old.dataset.wording !== wording) old.replaceWith(fresh);
  else old.dataset.ticket = old.elements.ticket.value = ticket;
}

// The second half of a double tap must not land on the next question.
function settle(form) {
  const buttons = form.querySelectorAll("button");
  buttons.forEach((button) => (button.disabled = true));
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLING_MS);
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(new URL("live", location).href.replace("http", "ws"));
  const listen = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, SILENCE_MS);
  };
  listen();
  socket.onmessage = (message) => {
    listen();
    byId("offline").hidden = true;
    show(JSON.parse(message.data));
  };
  socket.onclose = () => {
    byId("offline").hidden = false;
    retry = setTimeout(connect, 700);
  };
}

let posts = Promise.resolve();

async function post(form, button, body) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  let reply;
  try {
    const response = await fetch(action, { method: "POST", body, headers: { Accept: "application/json" } });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    reply = isJson ? await response.json() : { notice: await response.text() };
  } catch {
    reply = { notice: "That did not reach the table. Try again in a moment." };
  }
  for (const upload of form.querySelectorAll("[type=file]")) upload.value = "";
  if (reply.notice) delete form.dataset.sent;
  const typing = reply.typed && form.querySelector(".typing");
  byId("notice").textContent = typing ? "" : reply.notice;
  if (typing) {
    typing.classList.add("more");
    typing.querySelector("span").textContent = reply.notice;
    typing.control.value = reply.typed;
    typing.control.focus();
  }
  if (action === "dialog" && reply.dialog !== undefined) {
    const dialog = byId("dialog");
    dialog.innerHTML = reply.dialog;
    if (reply.dialog) settle(dialog);
    (dialog.querySelector(".typing input") ?? dialog.querySelector("h2") ?? document.querySelector("#question h2"))?.focus();
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  form.dataset.sent = "yes";
  posts = posts.then(() => post(form, button, body));
});
// The second half of a double click on Undo would take back a second step.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
document.addEventListener("change", (event) => event.target.closest("form[data-eager]")?.requestSubmit());
document.addEventListener("keydown", (event) => event.key === "Escape" && document.querySelector("#dialog [name=cancel]")?.click());
byId("notice")?.addEventListener("click", (event) => (event.target.textContent = ""));
byId("look-up")?.addEventListener("input", (event) => {
  const words = event.target.value.trim().toLowerCase();
  const topics = [...document.querySelectorAll(".topic")];
  const holding = (part) => topics.filter((topic) => part(topic).textContent.toLowerCase().includes(words));
  const titled = holding((topic) => topic.querySelector("h3"));
  const found = titled.length ? titled : holding((topic) => topic);
  for (const topic of topics) topic.hidden = !found.includes(topic);
});

if (document.body.dataset.shape) {
  connect();
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  if (document.body.matches(".screen")) addEventListener("resize", fit);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
}
