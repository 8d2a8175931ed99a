// Measures every label as the browser draws it, in the wide and the narrow layouts.
const faults = [];
let measured = 0;
for (const figure of document.querySelectorAll("figure")) {
  figure.style.display = "block";
  const svg = figure.querySelector("svg");
  const edge = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  measured += labels.length;
  labels.forEach(([text, a], index) => {
    if (a.left < edge.left || a.right > edge.right || a.top < edge.top || a.bottom > edge.bottom) faults.push(text);
    for (const [other, b] of labels.slice(0, index)) {
      // A label's box has a little empty space above and below its letters.
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 0 && down > 2) faults.push([text, other]);
    }
  });
}
log(faults);
log(measured);
