// The parts that both kinds of page are made of.

const kFloorCaveat = 'The floor is an estimate, which a better algorithm can beat.';

function pageHeader(kind, title, description, facts) {
  document.title = `${title} · hone`;
  const brand = div('brand', html('b', {}, 'hone'), ` ${kind}`);
  const chips = div('chips', facts.filter(isPresent).map(fact => span('chip', fact)));
  return html(
      'header', {}, div('title', div('', brand, html('h1', {}, title)), chips), note(description));
}

function card(id, title, ...children) {
  return html('section', {id, class: 'card'}, title && html('h2', {}, title), children);
}

function note(text) {
  return text && html('p', {class: 'note'}, text);
}

function tile(label, value, detail) {
  return div('tile', div('label', label), div('value', value), div('note', detail));
}

function bar(share, className) {
  return div('track', html('div', {class: `bar ${className}`, style: `width:${100 * share}%`}));
}

function phraseList(className, phrases) {
  return html('ul', {class: className}, phrases.map(phrase => html('li', {}, phrase)));
}

function verdictName(verdict) {
  return verdict.replace('_', ' ');
}

function verdictBadge(verdict, otherwise) {
  if (!verdict) return span('badge', otherwise);
  return span(`badge ${verdict === 'pass' ? 'good' : 'bad'}`, verdictName(verdict));
}

// Buttons of which one is pressed. `show` is called at once with the first choice.
function chooser(choices, show) {
  const choose = choice => {
    choices.forEach((other, i) => buttons[i].setAttribute('aria-pressed', other === choice));
    show(choice);
  };
  const buttons = choices.map(choice => html('button', {click: () => choose(choice)}, choice.name));
  choose(choices[0]);
  return choices.length > 1 && div('chooser', buttons);
}

function searchBox(label, search) {
  const input = event => search(event.target.value.trim().toLowerCase());
  return html('input', {'type': 'search', 'placeholder': label, 'aria-label': label, input});
}

function caseName(timed) {
  const scalars = Object.entries(timed.scalars).map(([name, value]) => `${name}=${value}`);
  return timed.label ?? scalars.join(' ');
}
