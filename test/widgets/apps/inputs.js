import '@xterm/xterm/css/xterm.css';
import '@yaireo/tagify/dist/tagify.css';
import 'intl-tel-input/styles';
import { WebglAddon } from '@xterm/addon-webgl';
import { Terminal } from '@xterm/xterm';
import Tagify from '@yaireo/tagify';
import intlTelInput from 'intl-tel-input/intlTelInputWithUtils';
import Sortable from 'sortablejs';
import { FRUITS, report, stage } from './stage.js';

function phone(options) {
  stage.innerHTML = '<input type=tel aria-label=Phone> <button>Next</button>';
  const input = stage.firstChild;
  const widget = intlTelInput(input, { initialCountry: 'us', ...options });
  stage.lastChild.onclick = () => report(widget.getNumber());
}

function sorter(options) {
  stage.innerHTML = `<ul>${FRUITS.map((fruit) => `<li data-id="${fruit}" style="padding:8px">${fruit}`).join('')}</ul>`;
  const list = Sortable.create(stage.firstChild, {
    delay: 300,
    onEnd: () => report(list.toArray().slice(0, 3)),
    ...options,
  });
}

const WIDGETS = {
  PaintedTerminal: () => WIDGETS.Terminal(new WebglAddon()),
  Terminal(renderer) {
    const terminal = new Terminal({ rows: 8 });
    let [keys, line] = ['', ''];
    terminal.open(stage);
    if (renderer) terminal.loadAddon(renderer);
    terminal.write('$ ');
    terminal.onData((data) => {
      keys += data;
      if (data !== '\r') {
        line += data;
        return terminal.write(data);
      }
      terminal.write(`\r\n${line.toUpperCase()}\r\n$ `);
      line = '';
      report(keys);
    });
  },
  Tags() {
    stage.innerHTML = '<input aria-label=Tags>';
    const tags = new Tagify(stage.firstChild, { blacklist: ['mud'] });
    tags.on('change', () => report(tags.value.map(({ value }) => value)));
  },
  CodeApart: () => phone({ separateDialCode: true }),
  CodeInside: () => phone({ separateDialCode: false }),
  NativeSorter: () => sorter(),
  PointerSorter: () => sorter({ forceFallback: true }),
};
WIDGETS[stage.dataset.widget]();
