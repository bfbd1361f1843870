// Lets the tests give a client their own links and clock.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Formshift.Tests")]
