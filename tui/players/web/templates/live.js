// Keeps the page live. The server sends the sections whenever they change, and an empty message
// every few seconds, by which a dead link is noticed.
"use strict";
const SILENCE_MS = 25000, RETRY_MS = 1000;
const address = location.href.split("#")[0];
let socket, timer, turn = 0;

function say(state) {
  const status = document.getElementById("status");
  if (status.textContent !== state) status.textContent = document.body.dataset.state = state;
}

// What the reader is looking at stays where it is, although the sections above it change.
function show(source) {
  const passed = [...document.querySelectorAll("main [id]")].filter(
    (each) => each.getBoundingClientRect().top < innerHeight / 4,
  );
  const mark = scrollY > 0 && passed.pop(), top = mark && mark.getBoundingClientRect().top;
  for (const section of source.querySelectorAll("section")) {
    const shown = document.getElementById(section.id);
    if (shown.innerHTML === section.innerHTML) continue;
    shown.replaceChildren(...section.childNodes);
    if (section.id === "newest") document.body.classList.toggle("unread", isPast(shown));
  }
  const moved = mark && document.getElementById(mark.id);
  if (moved) scrollBy(0, moved.getBoundingClientRect().top - top);
}

const isPast = (section) => section.getBoundingClientRect().bottom < 60;
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function hangUp() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  return ++turn;
}

function connect() {
  hangUp();
  socket = new WebSocket(address.replace(/^http/, "ws"));
  after(SILENCE_MS / 5, recover);
  socket.onclose = recover;
  socket.onmessage = ({ data }) => {
    after(SILENCE_MS, recover);
    say("Live");
    if (data) show(parsed(data));
  };
}

// A plain request tells a replaced link from a lost server, and gets past a proxy with no sockets.
async function recover() {
  const mine = hangUp();
  if (document.body.dataset.state === "Live") say("Offline");
  after(SILENCE_MS / 2, connect);
  const answer = await fetch(address).catch(() => null);
  const html = answer?.ok && (await answer.text().catch(() => ""));
  if (mine !== turn) return;
  const isGone = answer?.status === 404;
  say(html ? "Delayed" : isGone ? "Closed" : "Offline");
  if (html) show(parsed(html));
  if (isGone) show(document.getElementById("gone").content.cloneNode(true));
  after(answer ? 3 * RETRY_MS : RETRY_MS, connect);
}

addEventListener("online", connect);
addEventListener("pageshow", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("scroll", () => {
  if (!isPast(document.getElementById("newest"))) document.body.classList.remove("unread");
});
