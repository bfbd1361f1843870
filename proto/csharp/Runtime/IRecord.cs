// What all events and rows have in common.
namespace Formshift
{
    /// <summary>Any event or row. Its <c>ToString</c> lists its fields. It may gain members, so do not implement it.</summary>
    public interface IRecord
    {
        /// <summary>Its name in the reference, such as <c>form_changed</c>.</summary>
        string Type { get; }
        int Tick { get; }
        /// <summary>The entity that it is about, or 0 for the room.</summary>
        int Entity { get; }
    }
}
