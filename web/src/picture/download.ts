/** Saving a figure as a file that needs no style sheet. */

const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "opacity",
];
const LETTERING = ["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline"];

/** Of the picture's longer side. */
const PIXELS = 800;

export function download(figure: SVGSVGElement, name: string): void {
  const copy = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const { x, y, width, height } = figure.viewBox.baseVal;
  const scale = PIXELS / Math.max(width, height);
  copy.setAttribute("viewBox", [x, y, width, height].join(" "));
  copy.setAttribute("width", (scale * width).toFixed());
  copy.setAttribute("height", (scale * height).toFixed());
  copy.style.background = getComputedStyle(figure).backgroundColor;
  for (const element of figure.querySelectorAll("path:not(.cursor), text")) {
    const [twin, style] = [element.cloneNode(true) as SVGElement, getComputedStyle(element)];
    for (const property of element.tagName === "text" ? [...PAINT, ...LETTERING] : PAINT) {
      twin.setAttribute(property, style.getPropertyValue(property));
    }
    copy.append(twin);
  }
  const text = new XMLSerializer().serializeToString(copy);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
