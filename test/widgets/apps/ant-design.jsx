import Select from 'antd/es/select';
import Table from 'antd/es/table';
import { show } from './react-stage.jsx';
import { FRUITS, PARTS, report } from './stage.js';

/** As in most apps, a value is not its label. */
const Field = ({ name, labels = FRUITS, ...more }) => (
  <Select
    aria-label={name}
    style={{ width: 280, margin: 8 }}
    options={labels.map((label, value) => ({ label, value }))}
    onChange={(value) => report({ [name]: [value].flat().map((at) => labels[at]) })}
    {...more}
  />
);

const described = ({ label }) => (
  <div>
    <div>{label}</div>
    <small>Goes well with {label === 'Apple' ? 'Pear' : 'Apple'}</small>
  </div>
);
const byLabel = { optionFilterProp: 'label' };

const COLUMNS = ['part', 'shelf'].map((name) => ({ title: name, dataIndex: name, sorter: true }));
const STOCK = PARTS.slice(0, 45).map((part, key) => ({ key, part, shelf: key % 3 }));

show({
  Table: () => <Table columns={COLUMNS} dataSource={STOCK} rowSelection={{}} scroll={{ y: 200 }} />,
  Selects: () => (
    <>
      <Field name="Empty" placeholder="Choose" />
      <Field name="Filled" defaultValue={2} allowClear />
      <Field name="Described" optionRender={described} />
      <Field name="Searchable" labels={PARTS} defaultValue={0} showSearch={byLabel} />
      <Field name="Searched by value" labels={PARTS.slice(0, 60)} showSearch />
      <Field name="Long" labels={PARTS} defaultValue={500} />
      <Field name="Several" mode="multiple" defaultValue={[0, 3]} showSearch={byLabel} />
      <Field name="Several parts" mode="multiple" labels={PARTS} defaultValue={[700]} showSearch={byLabel} />
      <Field
        name="Counted"
        mode="multiple"
        labels={PARTS.slice(0, 60)}
        defaultValue={[0, 30, 50]}
        maxTagCount={1}
        showSearch={false}
      />
    </>
  ),
});
