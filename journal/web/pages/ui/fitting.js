/** Adds those classes one by one, for as long as the element is too full. */
export function fit(element, steps, isTooFull) {
  element.classList.remove(...steps);
  for (const step of steps) if (isTooFull()) element.classList.add(step);
}
