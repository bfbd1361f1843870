// Finds, makes and updates elements. Text only ever goes in as text.

export function find<T extends Element>(
  selector: string,
  type: new () => T,
  within: ParentNode = document,
): T {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function part(selector: string, within: ParentNode = document): HTMLElement {
  return find(selector, HTMLElement, within);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function fromTemplate(selector: string): HTMLElement {
  return part("*", document.importNode(find(selector, HTMLTemplateElement).content, true));
}

// These two are called in every frame, so they leave alone what has not changed.
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setData(element: HTMLElement, key: string, value: string): void {
  if (element.dataset[key] !== value) element.dataset[key] = value;
}

/** Plays the element's `.flash` animation from its start. */
export function flash(element: HTMLElement): void {
  element.classList.remove("flash");
  element.getAnimations(); // Applies the removal.
  element.classList.add("flash");
  element.onanimationend = () => {
    element.classList.remove("flash");
  };
}
