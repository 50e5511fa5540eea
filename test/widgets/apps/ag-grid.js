import {
  ClientSideRowModelModule,
  createGrid,
  NumberEditorModule,
  RowSelectionModule,
  SelectEditorModule,
  TextEditorModule,
} from 'ag-grid-community';
import { PARTS, report, stage } from './stage.js';

const MONTHS = Array.from({ length: 24 }, (_, i) => `Month ${i + 1}`);

stage.style = 'height:400px;width:900px';
createGrid(
  stage,
  {
    columnDefs: [
      { field: 'part', pinned: 'left' },
      { field: 'stock', editable: true },
      { field: 'note', editable: true },
      {
        field: 'state',
        editable: true,
        cellEditor: 'agSelectCellEditor',
        cellEditorParams: { values: ['New', 'Used', 'Worn'] },
      },
      ...MONTHS.map((headerName) => ({ headerName, valueGetter: () => 0 })),
    ],
    rowData: PARTS.map((part, at) => ({ part, stock: (at * 37 + 11) % 1_000, note: `Shelf ${at + 1}`, state: 'New' })),
    rowSelection: { mode: 'multiRow' },
    onSortChanged: ({ columns }) => report(columns.map((column) => [column.getColId(), column.getSort()])),
    onCellValueChanged: ({ data }) => report(data),
    onSelectionChanged: ({ api }) => report(api.getSelectedRows().map(({ part }) => part)),
  },
  { modules: [ClientSideRowModelModule, NumberEditorModule, RowSelectionModule, SelectEditorModule, TextEditorModule] },
);
