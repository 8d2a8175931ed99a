// Puts the reader back in the same place after `live.js` has reloaded the page, however much it has grown.
"use strict";
const landmarks = () =>
  [...document.querySelectorAll("h2, .viewer")].map((element) => ({
    name: element.className || element.textContent,
    top: element.getBoundingClientRect().top,
  }));

addEventListener("DOMContentLoaded", () => {
  const { reload, ...others } = history.state ?? {};
  if (!reload) return;
  const found = landmarks().find(({ name }) => name === reload.landmark?.name);
  scrollTo(0, found && reload.scrollY > 0 ? scrollY + found.top - reload.landmark.top : reload.scrollY);
  document.querySelectorAll(".scroll").forEach((element, index) => (element.scrollLeft = reload.sideways[index] ?? 0));
  history.replaceState(others, "");
  addEventListener("pageshow", () => (history.scrollRestoration = "auto"));
});
