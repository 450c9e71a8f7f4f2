// Package browsertest tries the replay page in Chromium. It is a module of its own, so
// that those who use nqsat do not depend on a browser's driver.
package browsertest
