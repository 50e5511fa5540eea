const row = (name, price) => `<li><span>${name}</span><b>$${price}</b></li>`;

/** The shop in the manual's pictures. */
export const CHECKOUT = `<title>Checkout</title><style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; background: light-dark(#faf7f2, #1f1e1b) }
  body { max-width: 26rem; margin: 2.2rem auto }
  ul { padding: 0 } li { display: flex; justify-content: space-between; padding: .4rem 0; border-bottom: 1px solid #8884 }
  fieldset { display: flex; gap: .6rem; margin: 1rem 0; padding: 0; border: 0 }
  fieldset button { flex: 1; background: none; color: inherit }
  [aria-pressed=true] { outline: 2px solid #3f7d63 }
  label { display: grid; margin-bottom: 1.2rem }
  input, button { font: inherit; padding: .55rem .9rem; border: 1px solid #998; border-radius: 6px }
  button { background: #27493b; color: #fff }
</style><h1>Checkout</h1><form method="post" action="/pay">
  <ul>${row('Leather halter', '34.00')}${row('Hoof pick', '8.00')}${row('Total', '42.00')}</ul>
  <fieldset onclick="event.target.ariaPressed = true"><legend>Delivery</legend>
    ${['Monday', 'Tuesday', 'Friday'].map((day) => `<button type="button">${day}</button>`).join('')}</fieldset>
  <label>Note for the driver <input></label><button>Pay now</button></form>`;
