// Keeps a page's regions up to date, and posts its forms without leaving it. Pages work without this.
"use strict";

const SETTLING_MS = 400;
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
  document.title = (asked ? "▶ " : "") + document.title.replace("▶ ", "");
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
  const fresh = document.createElement("div");
  fresh.innerHTML = html;
  const cameWithThePage = !received.has(region) && fresh.innerHTML === region.innerHTML;
  received.set(region, html);
  if (!cameWithThePage && !(region.id === "tokens" && slide(region, fresh))) replace(region, fresh);
}

function slide(region, fresh) {
  const [before, after] = [region, fresh].map((each) => [...each.querySelectorAll(".token")]);
  if (!after.length || before.length !== after.length) return false;
  after.forEach((token, place) => {
    before[place].replaceChildren(...token.childNodes);
    for (const { name, value } of token.attributes) before[place].setAttribute(name, value);
  });
  return true;
}

// What is open, focused or half filled in outlives the change.
function replace(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const twin = (element) => [...fresh.querySelectorAll("[data-keep]")].find((each) => each.dataset.keep === element.dataset.keep);
  for (const open of region.querySelectorAll("details[open][data-keep]")) twin(open)?.setAttribute("open", "");
  const owner = focused && focused.closest("[data-keep]");
  const heir = owner && twin(owner);
  let isNewQuestion = false;
  for (const form of fresh.querySelectorAll("form[data-ticket]")) {
    const { ticket } = form.dataset;
    // A ruling has the question asked afresh, often in the very same words.
    const same = [...region.querySelectorAll("form[data-ticket]")].find(
      (each) => each.dataset.ticket === ticket || (!each.dataset.sent && each.dataset.wording === form.dataset.wording),
    );
    if (same) {
      same.dataset.ticket = same.elements.ticket.value = ticket;
      form.replaceWith(same);
    } else isNewQuestion = settle(form);
  }
  region.replaceChildren(...fresh.childNodes);
  if (isNewQuestion) {
    byId("notice").textContent = "";
    if (document.body.matches(".seat") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
  if (focused) {
    const target = focused.isConnected ? focused : (!isNewQuestion && heir) || region.querySelector("h2[tabindex]");
    (target?.querySelector("summary") ?? target)?.focus({ preventScroll: true });
    if (isNewQuestion && region.getBoundingClientRect().top < 0) region.scrollIntoView();
  }
}

// The second half of a double tap must not land on the next question.
function settle(form) {
  const buttons = form.querySelectorAll("button");
  buttons.forEach((button) => (button.disabled = true));
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLING_MS);
  return true;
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
