import * as monaco from 'monaco-editor/editor/editor.api.js';
import 'monaco-editor/features/dropOrPasteInto/register.js';
import 'monaco-editor/features/indentation/register.js';
import { report, stage } from './stage.js';

const rows = Array.from({ length: 80 }, (_, i) => `  row${i}: ${i},`);
const editContext = stage.dataset.widget === 'EditContext';

// No feature here needs the editor's worker to answer.
self.MonacoEnvironment = { getWorker: () => new Worker('data:text/javascript,') };
monaco.languages.register({ id: 'curly' });
monaco.languages.setLanguageConfiguration('curly', {
  brackets: ['{}', '()', '[]'].map((pair) => [...pair]),
  autoClosingPairs: ['{}', '()', '[]', '""'].map(([open, close]) => ({ open, close })),
  indentationRules: { increaseIndentPattern: /\{$/, decreaseIndentPattern: /^\s*\}/ },
});
// VS Code's extensions are asked about each paste in this way.
monaco.editor.onDidCreateEditor((editor) =>
  queueMicrotask(() =>
    editor
      .getContribution('editor.contrib.copyPasteActionController')
      ._languageFeaturesService.documentPasteEditProvider.register('*', {
        pasteMimeTypes: ['text/plain'],
        copyMimeTypes: [],
        providedPasteEditKinds: [],
        provideDocumentPasteEdits: () => new Promise((resolve) => setTimeout(resolve, 150)),
      }),
  ),
);

stage.style.height = '200px';
const editor = monaco.editor.create(stage, {
  value: ['rows = {', ...rows, '};'].join(editContext ? '\n' : '\r\n'),
  language: 'curly',
  editContext,
  autoIndent: 'full',
  autoIndentOnPaste: true,
  minimap: { enabled: false },
});
editor.onDidChangeModelContent(() => report(editor.getValue({ lineEnding: '\n' })));
