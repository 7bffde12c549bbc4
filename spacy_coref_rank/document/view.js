let lit = [];
let pinned = null;
let current = null;

const entityAt = (event) => event.target.closest("[data-entity]");
const chainOf = (element) => [
  ...element.closest("section").querySelectorAll(`[data-entity="${element.dataset.entity}"]`),
];

function light(element) {
  lit.forEach((other) => other.classList.remove("lit"));
  lit = element ? chainOf(element) : [];
  lit.forEach((other) => other.classList.add("lit"));
}

function pin(element) {
  pinned?.setAttribute("aria-pressed", "false");
  pinned = element && chainOf(element).at(-1);
  pinned?.setAttribute("aria-pressed", "true");
  light(pinned);
}

function nextMention(button) {
  const mentions = chainOf(button).filter((other) => other.matches("mark:not([data-resumed])"));
  return mentions[(mentions.indexOf(current) + 1) % mentions.length];
}

function select(element) {
  const fromLegend = element?.matches("button");
  const mention = fromLegend ? nextMention(element) : element;
  current?.classList.remove("current");
  current = mention;
  current?.classList.add("current");
  if (fromLegend) current.scrollIntoView({ block: "center" });
  pin(element);
}

for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => light(entityAt(event) ?? pinned));
}
document.addEventListener("click", (event) => select(entityAt(event)));
document.addEventListener("keydown", (event) => event.key === "Escape" && select(null));
