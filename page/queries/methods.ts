export { confirmation } from './confirmation.ts';
export { keyTarget } from './key-target.ts';
export { extract, lookUp, markup } from './locate.ts';
export { allLines, markdown, markdownOfAll } from './markdown.ts';
export { takeMessages } from './messages.ts';
export { overflow } from './overflow.ts';
export { isPdf, source } from './pdf.ts';
export { search, showsText } from './search.ts';
export { storage } from './storage.ts';
