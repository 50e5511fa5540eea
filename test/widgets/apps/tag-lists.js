import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/themes/light.css';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.css';
import { FRUITS, report, stage } from './stage.js';

const optionsOf = (tag) => FRUITS.map((label, at) => `<${tag} value=${at}>${label}</${tag}>`).join('');
const reportChoice = (values) => report([values].flat().map((at) => FRUITS[at]));
const SAVE = '<button>Save</button>';

function shoelace(attributes) {
  stage.innerHTML = `<sl-select label=Fruit ${attributes}>${optionsOf('sl-option')}</sl-select>${SAVE}`;
  stage.addEventListener('sl-change', ({ target }) => reportChoice(target.value));
}

function tom(attributes, settings) {
  stage.innerHTML = `<label for=fruit>Fruit</label><select id=fruit ${attributes}>${optionsOf('option')}</select>${SAVE}`;
  new TomSelect('#fruit', { onChange: reportChoice, ...settings });
}

({
  Shoelace: () => shoelace('value=0'),
  ShoelaceSeveral: () => shoelace('multiple clearable value="0 1 2 3"'),
  Tom: () => tom('', { items: ['0'] }),
  TomSeveral: () => tom('multiple', { items: ['0', '1', '3'] }),
})[stage.dataset.widget]();
