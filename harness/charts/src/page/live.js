// Reloads the page while its job rewrites it. It counts reloads, since the job's clock may not be the reader's.
"use strict";
{
  const PERIOD = 5000;
  const MOST_UNCHANGED = 4;
  const banner = document.querySelector(".live");
  const button = banner.querySelector("button");
  const { stamp } = banner.dataset;
  const before = history.state?.reload;
  const unchanged = before?.stamp === stamp ? before.unchanged + 1 : 0;
  let timer;

  function wait() {
    clearTimeout(timer);
    if (button.textContent === "Pause") timer = setTimeout(reload, PERIOD);
  }

  // `place.js` reads what this leaves in the history.
  function reload() {
    if (!getSelection().isCollapsed) return wait();
    const landmark = landmarks().findLast(({ top }) => top < innerHeight / 2);
    const sideways = [...document.querySelectorAll(".scroll")].map((element) => element.scrollLeft);
    history.replaceState({ ...history.state, reload: { stamp, unchanged, landmark, scrollY, sideways } }, "");
    history.scrollRestoration = "manual";
    location.reload();
  }

  if (unchanged >= MOST_UNCHANGED) {
    banner.classList.add("stopped");
    banner.firstChild.prepend("The job has stopped without finishing this page. Its last word: ");
  } else {
    button.hidden = false;
    button.onclick = () => {
      button.textContent = button.textContent === "Pause" ? "Go on" : "Pause";
      wait();
    };
    // A reader who is busy with the page is not interrupted.
    for (const action of ["pointerdown", "keydown", "input", "scroll"]) addEventListener(action, wait, true);
    wait();
  }
}
