// Elements from plain values. A string always becomes a text node.

// Damaged data would otherwise leave the page blank.
addEventListener('error', ({message}) => document.body.prepend(`This report failed: ${message}`));

const data = JSON.parse(document.getElementById('data').textContent);

// Control characters, and those that would show code in another order than a compiler reads it.
const kUnprintable = /[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g;

function isPresent(value) {
  return value !== null && value !== undefined && value !== false && value !== '';
}

// Replaces the element's content. Lists are flattened, and absent values left out.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity).filter(isPresent)) {
    element.append(child instanceof Node ? child : String(child).replace(kUnprintable, '\ufffd'));
  }
  return element;
}

// An attribute whose value is a function listens to the event of its name.
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (isPresent(value)) {
      element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function div(className, ...children) {
  return html('div', {class: className}, children);
}

function span(className, ...children) {
  return html('span', {class: className}, children);
}
