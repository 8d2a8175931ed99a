// The first load picks a place on the page, and each load says where the reader is.
const top = () => Math.round(one(".viewer").getBoundingClientRect().top);
if (performance.getEntriesByType("navigation")[0].type !== "reload") {
  one(".filter").value = "Lost twice";
  one(".filter").dispatchEvent(new Event("change"));
  one(".last").click();
  scrollBy(0, top() - 100);
}
log([top(), one(".filter").value, one(".title").textContent, one(".slider").value, one(".live").className]);
