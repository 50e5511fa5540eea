/** The flags of `reins rerun` that a flow takes, and a trace does not. */
export const FLOW_FLAGS = {
  '--set <name=value>': 'the value of a parameter; repeatable',
  '--each <rows.csv>': 'run it for each row, whose columns are its parameters',
  '--out <results.csv>': 'how each row ended; a second run skips those that are done',
  '--repeat <rows>': 'also run these rows, whose write may have left; repeatable',
  '--from <line>': 'start at this line, to finish what stopped there',
  '--base <url>': "use this site in place of the flow's first",
  '--junit <file>': 'write a JUnit report',
};
