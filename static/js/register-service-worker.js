// Browsers allow a service worker only over https or on localhost, and some not in private
// windows. The site works without one.

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
